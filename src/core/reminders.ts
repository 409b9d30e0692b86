import type { Verdict } from './classify';
import { fingerprint } from './fingerprint';
import { isCopied, keyOf, lastActivity, mainThread, turnOf, type Session } from './session';
import type { State } from './states';
import { AGE, SETTLE } from './time-rules';

/** A wait or an ending that may need the user. It shows as a reminder while it is `live` and not `seen`. */
export interface ReminderRecord {
  id: string;
  state: State;
  turn: string | null;
  at: number;
  /** What it is about, by which any source and any later run knows it again. */
  anchor: string;
  /** Each source's own time for it. */
  stamps: Partial<Record<string, number>>;
  live: boolean;
  seen: boolean;
  /** `away`: it came about while no monitor ran, and goes into the summary. */
  delivery: 'pending' | 'away' | 'done';
  /** It took another prompt's place with no change of status. */
  follows?: boolean;
  /** Since when it has stood with nothing holding it back. */
  standsSince: number;
}

/** The last record of each kind. Withdrawn ones are kept, so that a flicker cannot alert twice. */
export interface ReminderRecords {
  wait?: ReminderRecord;
  end?: ReminderRecord;
}

export interface Circumstances {
  now: number;
  firstLaunchAt: number;
  alertHeadless: boolean;
}

export function liveRecord(records: ReminderRecords | undefined): ReminderRecord | undefined {
  return [records?.wait, records?.end].find((record) => record?.live);
}

function anchorOf(session: Session, verdict: Verdict): string {
  const { turn } = mainThread(session).log;
  const moment = `${turn?.id ?? ''}@${turn?.activeAt ?? 0}`;
  if (verdict.wait) return verdict.wait.call?.id ?? moment;
  // An early Esc leaves an open turn behind. Remembered as a stop, it cannot pass for a crash later.
  const cutShort = verdict.state === 'idle' || verdict.reason === 'exited' || verdict.reason === 'silent';
  return `${cutShort ? 'cut-short' : verdict.reason === 'suspended' ? verdict.reason : verdict.state}:${moment}`;
}

function isSame(known: ReminderRecord, anchor: string, session: Session, { wait }: Verdict): boolean {
  // A store that has lost the anchor still has the turn.
  const sameAnchor = known.anchor ? known.anchor === anchor : known.turn === turnOf(session);
  if (!wait) return sameAnchor;
  const stamp = known.stamps[wait.source];
  if (wait.stamp === undefined) return sameAnchor;
  // The status does not drop between two prompts that overlap, and a log may give both the same time.
  const isDecided = wait.rule === 'prompt-open' || wait.answered?.includes(known.anchor);
  const isNext = wait.call?.id !== undefined && !sameAnchor && isDecided;
  if (stamp !== undefined) return stamp === wait.stamp && !isNext;
  // A source that is new to a standing wait joins it.
  const sameKind = (known.state === 'waiting-answer') === (wait.state === 'waiting-answer');
  return known.live && sameKind && (mainThread(session).log.turn?.startedAt ?? 0) <= known.at;
}

/** The finish of a turn that nobody asked for, while the loop or watch behind it goes on. */
function isRoutine(session: Session, { state, background, end }: Verdict): boolean {
  const goesOn = background.wakes !== undefined || end?.quiet === true;
  return state === 'finished' && mainThread(session).log.turn?.unasked === true && goesOn;
}

function isNoNews(session: Session, verdict: Verdict, { alertHeadless }: Circumstances): boolean {
  if (verdict.state === 'idle' || verdict.reason === 'suspended' || isCopied(session))
    return !verdict.wait?.stamp;
  if (verdict.state !== 'finished') return false;
  const unattended = session.details.headless === true && !session.details.personPrompts;
  const planLeftBehind = verdict.end?.plan !== undefined;
  return (
    verdict.end?.quiet === true ||
    planLeftBehind ||
    isRoutine(session, verdict) ||
    (unattended && !alertHeadless)
  );
}

/** A finish that was held for its subagents comes about when the last of them ends. */
function happenedAt(session: Session, verdict: Verdict): number {
  return Math.max(verdict.at, lastActivity(session));
}

/** Whether something that we did not see happen is too old to bring up. */
function isHistory(session: Session, verdict: Verdict, { now, firstLaunchAt }: Circumstances): boolean {
  const open = session.presence?.alive === true;
  const recentAtFirstLaunch =
    Math.max(lastActivity(session), verdict.wait?.stamp ?? 0) >= firstLaunchAt - AGE.newsAtFirstLaunch;
  if (verdict.wait) return !open && (!recentAtFirstLaunch || now - verdict.at > AGE.newsWhileAway);
  const at = happenedAt(session, verdict);
  if (now - at > AGE.newsWhileAway) return true;
  if (at >= firstLaunchAt) return verdict.reason === 'silent' && !open && !recentAtFirstLaunch;
  return !(verdict.state === 'finished' && open && recentAtFirstLaunch);
}

/** The letter keeps it from sharing a prefix with a session's id. */
export function reminderId(identity: string): string {
  return `r${fingerprint(identity).toString(16).padStart(13, '0')}`;
}

function create(session: Session, verdict: Verdict, anchor: string, given: Circumstances): ReminderRecord {
  const seen = isNoNews(session, verdict, given) || isHistory(session, verdict, given);
  const away = !verdict.wait && happenedAt(session, verdict) < session.watchedSince;
  const turn = turnOf(session);
  const identity = [keyOf(session), turn, anchor, verdict.wait?.stamp].join('\n');
  return {
    id: reminderId(identity),
    state: verdict.state,
    turn,
    at: verdict.at,
    anchor,
    stamps: {},
    live: true,
    seen,
    delivery: seen ? 'done' : away ? 'away' : 'pending',
    standsSince: given.now,
  };
}

function withdraw(record: ReminderRecord | undefined): ReminderRecord | undefined {
  return record?.live ? { ...record, live: false } : record;
}

/** Brings a session's records in line with its verdict. */
export function reconcile(
  known: ReminderRecords,
  session: Session,
  verdict: Verdict,
  given: Circumstances,
): ReminderRecords {
  const withdrawn = { wait: withdraw(known.wait), end: withdraw(known.end) };
  if (verdict.state === 'working' || verdict.rule === 'no-turn') return withdrawn;

  const slot = verdict.wait ? 'wait' : 'end';
  const anchor = anchorOf(session, verdict);
  const last = known[slot];
  // A routine finish carries on the one before it: seen if that was, and with its alert if that is still to come.
  const carriesOn = last?.state === 'finished' && isRoutine(session, verdict);
  const record =
    last && (carriesOn || isSame(last, anchor, session, verdict))
      ? last
      : create(session, verdict, anchor, given);
  const { wait } = verdict;
  const { turn, attendedAt } = mainThread(session).log;
  const visited = Math.max(attendedAt, session.visitedAt) > (turn?.activeAt ?? Infinity);
  return {
    ...withdrawn,
    [slot]: {
      ...record,
      state: verdict.state,
      turn: turn?.id ?? null,
      anchor,
      stamps: wait?.stamp === undefined ? record.stamps : { ...record.stamps, [wait.source]: wait.stamp },
      follows:
        record === last
          ? last.follows
          : (wait?.stamp !== undefined && last?.stamps[wait.source] === wait.stamp) || undefined,
      live: true,
      seen: record.seen || verdict.state === 'idle' || (verdict.state === 'finished' && visited),
      standsSince: record.live ? Math.min(record.standsSince, given.now) : given.now,
    },
  };
}

/** When a pending record has stood long enough to alert. */
export function settlesAt(record: ReminderRecord, verdict: Verdict): number {
  if (verdict.wait) {
    const unexplained = verdict.state === 'waiting-permission' && !verdict.wait.call;
    if (record.follows) return record.standsSince + SETTLE.nextWait;
    if (unexplained) return record.standsSince + SETTLE.unexplainedWait;
    // By its source's time: a monitor that is short of CPU sees it late, and must not wait for it to settle again.
    return Math.min(record.standsSince, verdict.wait.stamp ?? Infinity) + SETTLE.wait;
  }
  if (verdict.state !== 'finished') return record.standsSince + SETTLE.blocked;
  return record.standsSince + (verdict.background.startedThisTurn ? SETTLE.backgroundCommand : SETTLE.finish);
}
