import type { Channel } from '../core/queue';
import { FocusProbe } from './focus-probe';
import { openPane } from './paste';
import type { Tools } from './session-process';
import { terminalNamer } from './terminal-names';

/** What a monitor that runs on is handed, so that it need know nothing of terminals. */
export function desktopPorts(
  tools: Tools,
  idleMs?: () => number,
): {
  lookAtFocus: FocusProbe['look'];
  openPane(pid: number, emptyPromptColumn: number): Promise<Channel>;
  nameTerminals: ReturnType<typeof terminalNamer>;
} {
  return {
    lookAtFocus: new FocusProbe(tools, idleMs).look,
    nameTerminals: terminalNamer(tools),
    openPane: (pid, column) => openPane(pid, column, tools),
  };
}
