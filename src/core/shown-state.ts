import type { Verdict } from './classify';
import type { ReminderRecord } from './reminders';
import { turnOf, type Session } from './session';
import type { Marks, ShownState } from './world';

export function isArchived(session: Session, marks: Marks | undefined): boolean {
  return session.details.archived === true || marks?.archivedAtTurn === (turnOf(session) ?? '');
}

export function shownStateOf(
  verdict: Verdict,
  record: ReminderRecord | undefined,
  archived: boolean,
): Omit<ShownState, 'since'> {
  const acknowledged = record?.seen === true && verdict.state !== 'idle';
  if (archived) return { state: 'archived', reason: null, rule: 'archived', source: 'user', acknowledged };
  if (verdict.state === 'finished' && acknowledged) {
    return { state: 'idle', reason: null, rule: 'seen', source: 'user', acknowledged };
  }
  const { state, rule, source } = verdict;
  return { state, reason: verdict.reason ?? null, rule, source, acknowledged };
}
