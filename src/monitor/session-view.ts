import { holdsReminder } from '../core/forgetting';
import { liveRecord } from '../core/reminders';
import { isGone, lastActivity, mainThread } from '../core/session';
import { PHASES } from '../core/states';
import { oneLine, printable } from '../core/text';
import { AGE } from '../core/time-rules';
import type { Marks, Tracked } from '../core/world';
import type { Reminder, SessionView } from '../protocol/snapshot';
import type { Project } from './projects';

export function folderOf({ session: { details } }: Tracked): string | undefined {
  return details.startFolder ?? details.cwd;
}

/** Subagents whose parent is unknown, and spare processes that nobody has prompted, are no sessions. */
export function exists({ session }: Tracked): boolean {
  const { log, skippedLines } = mainThread(session);
  const atPrompt = session.details.prompting === true && session.presence?.alive === true;
  return (
    atPrompt ||
    log.turn !== undefined ||
    log.seq >= 0 ||
    skippedLines > 0 ||
    session.details.archived !== undefined
  );
}

export function isListed(tracked: Tracked, marks: Marks | undefined, now: number): boolean {
  const { session, records } = tracked;
  if (session.presence?.alive || marks?.pinned || holdsReminder(records)) return exists(tracked);
  return (
    exists(tracked) &&
    ((mainThread(session).skippedLines > 0 && !lastActivity(session)) ||
      now - lastActivity(session) < AGE.listed)
  );
}

function wantsOf({ session, verdict, shown }: Tracked): string | undefined {
  if (shown.state === 'finished') return mainThread(session).log.answer;
  return verdict.wait
    ? verdict.wait.call?.summary
    : PHASES[shown.state] === 'blocked'
      ? verdict.end?.message
      : undefined;
}

function quietOf({ session: { work }, verdict, shown }: Tracked): SessionView['quiet'] {
  if (shown.state !== 'working' && shown.state !== 'maybe-permission') return null;
  const processes = work && work.at >= verdict.quietSince ? work.processes : undefined;
  const call = verdict.openCalls.findLast(({ summary }) => summary) ?? verdict.openCalls.at(-1);
  return {
    since: verdict.quietSince,
    tool: call?.tool ?? null,
    processes: processes?.count ?? null,
    cpu: processes?.cpu ?? null,
  };
}

/** Features fill in `tokens`, `request` and `queue`. */
export function viewOf(
  tracked: Tracked,
  marks: Marks | undefined,
  project: Project | undefined,
  projectMuted: boolean,
): SessionView {
  const { session, verdict, shown } = tracked;
  const { details, presence } = session;
  const { turn, prompt } = mainThread(session).log;
  const title = marks?.name ?? details.givenTitle ?? details.liveTitle ?? details.generatedTitle ?? prompt;
  const wants = wantsOf(tracked);
  const { wakes } = verdict.background;
  return {
    provider: session.provider,
    session: session.session,
    state: shown.state,
    phase: PHASES[shown.state],
    reason: shown.reason,
    acknowledged: shown.acknowledged,
    background: verdict.background.subagents + verdict.background.commands,
    title: oneLine(title ?? '', 120) || (turn ? 'Untitled session' : 'New session'),
    cwd: folderOf(tracked) ?? null,
    skippedLines: Object.values(session.threads).reduce((sum, thread) => sum + thread.skippedLines, 0),
    turn: turn ? { id: turn.id, outcome: verdict.outcome } : null,
    subagents: verdict.background.subagents,
    project: project ? { folder: printable(project.folder), name: oneLine(project.name, 120) } : null,
    branch: details.branch ?? null,
    rule: shown.rule,
    since: Math.round(shown.since),
    activeAt: Math.round(Math.max(lastActivity(session), verdict.wait?.at ?? 0) || shown.since),
    open: presence?.alive ? true : isGone(session) ? false : null,
    wants: wants ? oneLine(wants, 240) : null,
    resetsAt: verdict.end?.resetsAt ?? null,
    pinned: marks?.pinned ?? false,
    muted: projectMuted || marks?.muted === true,
    snoozedUntil: marks?.snoozedUntil ?? null,
    tokens: null,
    readiness: tracked.readiness,
    request: null,
    mode: marks?.mode ?? 'ask',
    queue: { messages: 0, automatic: false, sending: false, problem: null },
    wakes: wakes ? { kind: wakes.kind, nextAt: wakes.nextAt ?? null } : null,
    quiet: quietOf(tracked),
  };
}

export function reminderOf({ session, records }: Tracked): Reminder | undefined {
  const record = liveRecord(records);
  if (!record || record.seen) return undefined;
  const { id, turn, state, at } = record;
  return { id, provider: session.provider, session: session.session, turn, state, since: Math.round(at) };
}
