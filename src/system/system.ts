import { systemClock, type Clock } from './clock';
import { systemFiles, type Files } from './files';
import { inspectorFor, type Inspector } from './inspect';
import { findPlaces, type Places } from './places';
import { systemProcesses, type Processes } from './processes';
import { launch, run, type Launch, type Run } from './run';
import { watchFolders, type Watch } from './watch';
import { dialSocketFile, type Dial } from './web-socket';

/** The machine, as everything above sees it. Tests hand in their own. */
export interface System {
  places: Places;
  clock: Clock;
  files: Files;
  processes: Processes;
  watch: Watch;
  dial: Dial;
  run: Run;
  launch: Launch;
  inspector: Inspector;
}

export function realSystem(places: Places = findPlaces()): System {
  return {
    places,
    clock: systemClock,
    files: systemFiles,
    processes: systemProcesses(systemClock),
    watch: watchFolders,
    dial: dialSocketFile,
    run,
    launch,
    inspector: inspectorFor(places.platform, run),
  };
}
