import { systemClock } from './clock';
import type { Clock } from './clock';
import { systemFiles } from './files';
import type { Files } from './files';
import { findPlaces } from './places';
import type { Places } from './places';
import { systemProcesses } from './processes';
import type { Processes } from './processes';
import { run } from './run';
import type { Run } from './run';
import { watchFolders } from './watch';
import type { Watch } from './watch';
import { dialSocketFile } from './web-socket';
import type { Dial } from './web-socket';

/** The machine, as everything above sees it. Tests hand in their own. */
export interface System {
  places: Places;
  clock: Clock;
  files: Files;
  processes: Processes;
  watch: Watch;
  dial: Dial;
  run: Run;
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
  };
}
