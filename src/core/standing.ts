import type { Verdict } from './classify';
import type { Occasion } from './occasions';
import { turnOf } from './session';
import type { Session } from './session';
import type { Marks, Standing } from './world';

export function isArchived(session: Session, marks: Marks | undefined): boolean {
  return session.details.archived === true || marks?.archivedAtTurn === (turnOf(session) ?? '');
}

export function standingOf(
  verdict: Verdict,
  occasion: Occasion | undefined,
  archived: boolean,
): Omit<Standing, 'since'> {
  const acknowledged = occasion?.seen === true && verdict.state !== 'idle';
  if (archived) return { state: 'archived', reason: null, rule: 'archived', source: 'user', acknowledged };
  if (verdict.state === 'finished' && acknowledged) {
    return { state: 'idle', reason: null, rule: 'seen', source: 'user', acknowledged };
  }
  const { state, rule, source } = verdict;
  return { state, reason: verdict.reason ?? null, rule, source, acknowledged };
}
