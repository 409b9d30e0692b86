import { keyOf } from '../../core/session';
import { isWait, type State } from '../../core/states';
import type { Uses } from '../../monitor/feature';
import type { SessionLog } from '../../protocol/history';
import type { Paced } from '../../providers/history';

export type Waiting = Pick<SessionLog, 'blockedMs' | 'unseenMs'>;

/** How long each session has stood waiting since a time. Before now, only what a monitor wrote in the ledger is known. */
export function* waitingSince(
  { system, views, ledger }: Uses<'system' | 'views' | 'ledger'>,
  since: number,
): Paced<never, Map<string, Waiting>> {
  const waiting = new Map<string, Waiting>();
  function add(key: string, state: State | null, from: number, to: number): void {
    const kind = state && isWait(state) ? 'blockedMs' : state === 'finished' ? 'unseenMs' : undefined;
    const ms = Math.round(to - Math.max(from, since));
    if (!kind || ms <= 0) return;
    const known = waiting.get(key) ?? { blockedMs: 0, unseenMs: 0 };
    waiting.set(key, { ...known, [kind]: known[kind] + ms });
  }

  /** Going back in time: the earliest moment that is accounted for, and the state before it. */
  const reached = new Map<string, { at: number; before: State | null }>();
  for (const [key, view] of views.sessions) {
    add(key, view.state, view.since, system.clock.now());
    reached.set(key, { at: view.since, before: null });
  }
  for (const entry of ledger.backward()) {
    if (entry.at < since) break;
    yield;
    if (entry.decision) continue;
    const key = keyOf(entry);
    const until = reached.get(key)?.at ?? entry.at;
    add(key, entry.to, entry.at, until);
    reached.set(key, { at: Math.min(entry.at, until), before: entry.from });
  }
  for (const [key, { at, before }] of reached) add(key, before, since, at);
  return waiting;
}
