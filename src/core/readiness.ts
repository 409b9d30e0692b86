import type { Verdict } from './classify';
import { isCut, liveStatus, mainThread, type Session } from './session';
import { isWait } from './states';
import type { Stopwatch } from './stopwatch';
import { DELIVERY } from './time-rules';

/** `busy` is all that is not proven to be one of the others. */
export const READINESS = ['ready', 'busy', 'needs-you', 'stopped'] as const;
export type Readiness = (typeof READINESS)[number];

/** A live process in which no source shows a turn, wait, dialog or background work. */
export function isResting(session: Session, { state, reason, background }: Verdict): boolean {
  const activity = liveStatus(session, mainThread(session))?.activity ?? 'idle';
  const resting = state === 'idle' || (state === 'finished' && reason !== 'inferred');
  const alone = background.subagents + background.commands === 0;
  return resting && alone && activity === 'idle' && session.presence?.alive === true;
}

/** Only the CLI's own status rules out a dialog that leaves no record. Without it, nothing is typed. */
export function isAtPrompt(session: Session, verdict: Verdict): boolean {
  return isResting(session, verdict) && mainThread(session).status?.activity === 'idle';
}

function readinessOf(session: Session, verdict: Verdict): Readiness {
  const { state, outcome } = verdict;
  const { turn } = mainThread(session).log;
  if (session.presence?.alive === false || state === 'stopped' || state === 'limited') return 'stopped';
  if (isWait(state) || state === 'signed-out' || (state === 'idle' && outcome === 'interrupted'))
    return 'needs-you';
  if (!turn || state !== 'finished' || !isResting(session, verdict)) return 'busy';
  // Another process has reopened the session, and has run no turn yet.
  return isCut(session, turn) ? 'needs-you' : 'ready';
}

export interface SettledReadiness {
  readiness: Readiness;
  /** Since when this turn has been over with nothing else going on. */
  readySince?: number;
}

/** To count as ready, a session must have stayed so. Quiet alone never makes it ready. */
export function settledReadiness(
  session: Session,
  verdict: Verdict,
  before: (SettledReadiness & { verdict: Verdict }) | undefined,
  watch: Stopwatch,
): SettledReadiness {
  const readiness = readinessOf(session, verdict);
  if (readiness !== 'ready') return { readiness };
  // Of the time before our first look, only the records and the status can speak.
  const sameEnd = before?.verdict.at === verdict.at;
  const known = sameEnd ? before.readySince : before ? undefined : verdict.quietSince;
  const readySince = Math.min(known ?? Infinity, watch.now);
  return { readiness: watch.passed(DELIVERY.readyFor, readySince) ? 'ready' : 'busy', readySince };
}
