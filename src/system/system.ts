import { systemClock } from './clock';
import type { Clock } from './clock';
import { systemFiles } from './files';
import type { Files } from './files';
import { findPlaces } from './places';
import type { Places } from './places';
import { systemProcesses } from './processes';
import type { Processes } from './processes';
import { launch, run } from './run';
import type { Launch, Run } from './run';
import { watchFolders } from './watch';
import type { Watch } from './watch';
import { dialSocketFile } from './web-socket';
import type { Dial } from './web-socket';
import { inspectorFor } from './inspect';
import type { Inspector } from './inspect';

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
