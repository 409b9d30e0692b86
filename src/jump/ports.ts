import type { Channel } from '../core/queue';
import { FocusProbe } from './focus-probe';
import { openPane } from './paste';
import type { Tools } from './session-process';

/** What a monitor that runs on is handed, so that it need know nothing of terminals. */
export function desktopPorts(
  tools: Tools,
  idleMs?: () => number,
): { lookAtFocus: FocusProbe['look']; openPane(pid: number, emptyPromptColumn: number): Promise<Channel> } {
  return {
    lookAtFocus: new FocusProbe(tools, idleMs).look,
    openPane: (pid, column) => openPane(pid, column, tools),
  };
}
