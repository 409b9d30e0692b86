import {
  MAIN,
  type Details,
  type Evidence,
  type HookReport,
  type Presence,
  type Status,
  type Work,
} from './evidence';
import { LAG } from './time-rules';
import { applyTurnEvent, EMPTY_LOG, type Turn, type TurnLog } from './turn-log';

export interface SessionRef {
  provider: string;
  /** The CLI's own id. */
  session: string;
}

/** Each source writes to its own field, so the order in which sources are read cannot matter. */
export interface Thread {
  log: TurnLog;
  status?: Status;
  /** Recent idle statuses that have been replaced: the only trace of a turn ended by an early Esc. */
  rests: readonly Status[];
  hook?: HookReport;
  skippedLines: number;
}

export interface Session extends SessionRef {
  root: string;
  threads: Readonly<Record<string, Thread>>;
  presence?: Presence;
  /** The latest end of a process. Whatever was going on before it died with it. */
  cut?: { at: number; witnessed: boolean };
  work?: Work;
  visitedAt: number;
  details: Details;
}

const EMPTY_THREAD: Thread = { log: EMPTY_LOG, rests: [], skippedLines: 0 };
const RESTS_KEPT = 4;

export function keyOf({ provider, session }: SessionRef): string {
  return `${provider}:${session}`;
}

export function newSession({ provider, session }: SessionRef, root: string): Session {
  return { provider, session, root, threads: {}, visitedAt: 0, details: {} };
}

export function mainThread(session: Session): Thread {
  return session.threads[MAIN] ?? EMPTY_THREAD;
}

export function turnOf(session: Session): string | null {
  return mainThread(session).log.turn?.id ?? null;
}

export function lastActivity(session: Session): number {
  const times = Object.values(session.threads).map(({ log }) => log.turn?.activeAt ?? 0);
  return times.reduce((latest, time) => Math.max(latest, time), 0);
}

/** A log that grows after its process was taken for dead proves us wrong. */
export function isGone(session: Session): boolean {
  const { presence } = session;
  return presence?.alive === false && lastActivity(session) <= presence.at;
}

export function isCut(session: Session, turn: Turn): boolean {
  return session.cut !== undefined && turn.activeAt <= session.cut.at;
}

/** A dead process leaves its last status behind. */
export function liveStatus(session: Session, thread: Thread): Status | undefined {
  return session.presence?.alive === false ? undefined : thread.status;
}

function withStatus(thread: Thread, status: Status | null): Thread {
  const old = thread.status;
  if (old && status && old.source === status.source && status.since < old.since && !status.found) {
    // Only a clock that was set back can do this, and then the old rests lie in the future.
    return { ...thread, status, rests: [] };
  }
  const rested = old?.activity === 'idle' && (!status || status.since - old.since >= LAG.recordsAfterIdle);
  const rests = rested ? [...thread.rests, old].slice(-RESTS_KEPT) : thread.rests;
  return { ...thread, status: status ?? undefined, rests };
}

function withPresence(session: Session, presence: Presence | null): Session {
  if (!presence) return { ...session, presence: undefined };
  const cut = presence.alive
    ? { at: presence.startedAt - LAG.processStart, witnessed: false }
    : { at: presence.at, witnessed: presence.witnessed };
  // An end that we did not witness is a guess, which any later reading replaces.
  const known = session.cut?.witnessed ? session.cut : undefined;
  return { ...session, presence, cut: known && known.at >= cut.at ? known : cut };
}

export function applyEvidence(session: Session, evidence: Evidence): Session {
  switch (evidence.type) {
    case 'presence':
      return withPresence(session, evidence.presence);
    case 'work':
      return { ...session, work: evidence.work };
    case 'visited':
      return { ...session, visitedAt: Math.max(session.visitedAt, evidence.at) };
    case 'details':
      return { ...session, details: { ...session.details, ...evidence.details } };
    default: {
      const known = Object.hasOwn(session.threads, evidence.thread) && session.threads[evidence.thread];
      const thread = applyToThread(known || EMPTY_THREAD, evidence);
      return { ...session, threads: { ...session.threads, [evidence.thread]: thread } };
    }
  }
}

function applyToThread(thread: Thread, evidence: Extract<Evidence, { thread: string }>): Thread {
  switch (evidence.type) {
    case 'status':
      return withStatus(thread, evidence.status);
    case 'hook':
      return thread.hook && thread.hook.at > evidence.report.at
        ? thread
        : { ...thread, hook: evidence.report };
    case 'skipped':
      return { ...thread, skippedLines: evidence.lines };
    case 'log-restarted':
      return { ...thread, log: EMPTY_LOG, skippedLines: 0 };
    default:
      return { ...thread, log: applyTurnEvent(thread.log, evidence) };
  }
}
