import { MAIN } from '../../core/evidence';
import { liveStatus, mainThread, type Session } from '../../core/session';
import type { OpenCall } from '../../core/turn-log';
import { unstartedCalls } from '../../core/waits';
import type { HookRequest } from '../../providers/hook-format';

/** What ties a request to one prompt in the terminal. */
export interface Binding {
  /** When the CLI says that it put the prompt up. */
  promptAt: number;
  /** Its call, once the log has it. */
  call?: string;
}

export function promptShownAt(session: Session, { kind }: HookRequest): number | undefined {
  const status = session.presence?.alive ? liveStatus(session, mainThread(session)) : undefined;
  const shown = status?.activity === 'permission' || (status?.activity === 'answer' && kind !== 'permission');
  return shown ? status.since : undefined;
}

function undecidedCalls(session: Session, { agent = MAIN }: HookRequest): readonly OpenCall[] {
  const thread = Object.hasOwn(session.threads, agent) ? session.threads[agent] : undefined;
  return thread ? unstartedCalls(thread) : [];
}

/** The binding as it stands now, or nothing if the prompt has been answered or has given way to another. */
export function renewed(binding: Binding, request: HookRequest, session: Session): Binding | undefined {
  if (promptShownAt(session, request) !== binding.promptAt) return undefined;
  // Between two subagents' prompts the status does not drop, and only the log tells that the first is over.
  const calls = undecidedCalls(session, request);
  if (binding.call !== undefined) return calls.some(({ id }) => id === binding.call) ? binding : undefined;
  const { tool, summary } = request.call;
  return { ...binding, call: calls.find((call) => call.tool === tool && call.summary === summary)?.id };
}
