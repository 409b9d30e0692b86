import type { Details, Progress } from '../core/evidence';
import { holdsReminder } from '../core/forgetting';
import { namingPrompt } from '../core/naming-prompt';
import { liveRecord } from '../core/reminders';
import { folderOf, isGone, isNotUnderstood, lastActivity, mainThread, type Session } from '../core/session';
import { PHASES } from '../core/states';
import { oneLine, printable } from '../core/text';
import { AGE } from '../core/time-rules';
import type { TurnLog } from '../core/turn-log';
import type { Marks, Tracked } from '../core/world';
import { english } from '../messages/translator';
import { activityOf, lastSentences } from '../presentation/activity';
import type { BaseView, Reminder, SessionView } from '../protocol/snapshot';
import { providerById } from '../providers';
import type { Project } from './projects';

/**
 * Subagents with an unknown parent, and spare processes that nobody has prompted, do not count as sessions.
 */
export function isRealSession(session: Session): boolean {
  const { log, skippedLines } = mainThread(session);
  const atPrompt = session.details.prompting === true && session.presence?.alive === true;
  return (
    atPrompt ||
    log.turn !== undefined ||
    log.seq >= 0 ||
    skippedLines > 0 ||
    session.details.unknownFormat === true ||
    session.details.archived !== undefined
  );
}

export function isListed({ session, records }: Tracked, marks: Marks | undefined, now: number): boolean {
  if (!isRealSession(session)) return false;
  if (session.presence?.alive || marks?.pinned || holdsReminder(records)) return true;
  const activeAt = lastActivity(session);
  const isUnreadable = mainThread(session).skippedLines > 0 || session.details.unknownFormat === true;
  return (isUnreadable && !activeAt) || now - activeAt < AGE.listed;
}

export function titleOf(session: Session, marks: Marks | undefined): string {
  const { givenTitle, liveTitle, generatedTitle, earlierPrompt } = session.details;
  const { log } = mainThread(session);
  const prompt = namingPrompt(earlierPrompt, log.namingPrompt) ?? '';
  return (
    oneLine(marks?.name ?? givenTitle ?? liveTitle ?? generatedTitle ?? prompt, 120) ||
    (log.turn ? english('title.untitled') : english('title.new'))
  );
}

export function agentNameOf({ details, provider }: Session): string {
  return details.agent?.name ?? providerById(provider).name;
}

export function projectView(project: Project | undefined): SessionView['project'] {
  return project ? { folder: printable(project.folder), name: oneLine(project.name, 120) } : null;
}

/** A cost from before the latest turn would be too low, so it is not shown. */
function costOf(session: Session): number | null {
  const { savedCost, liveCost } = session.details;
  const cost = (liveCost?.at ?? 0) > (savedCost?.at ?? 0) ? liveCost : savedCost;
  return cost && cost.at >= (mainThread(session).log.turn?.startedAt ?? 0) ? cost.usd : null;
}

function wantsOf({ session, verdict, shown }: Tracked): string | undefined {
  if (shown.state === 'finished') return mainThread(session).log.answer;
  if (verdict.wait) return verdict.wait.call?.summary;
  return PHASES[shown.state] === 'blocked' ? verdict.end?.message : undefined;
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

function activityFieldsOf(
  { session, verdict, shown }: Tracked,
  progress: Progress | undefined,
): Pick<BaseView, 'activity' | 'doing'> {
  if (shown.state !== 'working' || isNotUnderstood(session)) return { activity: null };
  const { reportedText, cwd, startFolder } = session.details;
  if (reportedText) return { activity: oneLine(reportedText, 240) };
  return activityOf(verdict, progress, cwd ?? startFolder);
}

/** Reading Markdown is slow, and a view is made again far more often than its log changes. */
const answerEnds = new WeakMap<TurnLog, string>();

function answerEndOf(log: TurnLog): string | null {
  if (!log.answer) return null;
  const end = answerEnds.get(log) ?? lastSentences(log.answer);
  answerEnds.set(log, end);
  return end;
}

function callOf({ verdict, shown }: Tracked): SessionView['call'] {
  const call = shown.state.endsWith('permission') ? verdict.wait?.call : undefined;
  return call?.tool ? { tool: call.tool, text: call.summary === call.tool ? '' : call.summary } : null;
}

function contextOf({ contextUsed: used, contextWindow: window = 0 }: Details): SessionView['context'] {
  // A window that is smaller than what is used belongs to an earlier model.
  return used === undefined ? null : { used, window: window >= used ? window : null };
}

/** Acknowledging a snoozed reminder ends the snooze. The mark stays, so that an undo brings both back. */
function snoozeOf({ records }: Tracked, marks: Marks | undefined): number | null {
  const record = liveRecord(records);
  const isSettled = record?.seen === true && record.id === marks?.snoozedReminder;
  return isSettled ? null : (marks?.snoozedUntil ?? null);
}

export function baseViewOf(
  tracked: Tracked,
  marks: Marks | undefined,
  project: Project | undefined,
  { isProjectMuted, needsTexts }: { isProjectMuted: boolean; needsTexts: boolean },
): BaseView {
  const { session, verdict, shown } = tracked;
  const { details, presence } = session;
  const { log } = mainThread(session);
  const { turn } = log;
  const progress = details.progress ?? log.progress;
  const wants = wantsOf(tracked) || details.reportedText;
  const { wakes } = verdict.background;
  return {
    provider: session.provider,
    session: session.session,
    agent: details.agent?.id ?? session.provider,
    agentName: agentNameOf(session),
    state: shown.state,
    phase: PHASES[shown.state],
    reason: shown.reason,
    notUnderstood: isNotUnderstood(session),
    acknowledged: shown.acknowledged,
    background: verdict.background.subagents + verdict.background.commands,
    title: titleOf(session, marks),
    cwd: folderOf(session) ?? null,
    skippedLines: Object.values(session.threads).reduce((sum, thread) => sum + thread.skippedLines, 0),
    turn: turn ? { id: turn.id, outcome: verdict.outcome } : null,
    subagents: verdict.background.subagents,
    project: projectView(project),
    worktree: project?.worktree ? oneLine(project.worktree, 120) : null,
    subfolder: project?.subfolder
      ? oneLine(project.subfolder.split(/[\\/]/).filter(Boolean).join('/'), 120)
      : null,
    branch: details.branch ?? null,
    rule: shown.rule,
    since: Math.round(shown.since),
    activeAt: Math.round(Math.max(lastActivity(session), verdict.wait?.at ?? 0) || shown.since),
    open: presence?.alive ? true : isGone(session) ? false : null,
    wants: wants ? oneLine(wants, 240) : null,
    call: callOf(tracked),
    answerEnd: needsTexts && verdict.state === 'finished' ? answerEndOf(log) : null,
    ...activityFieldsOf(tracked, progress),
    progress: progress ? { done: progress.done, total: progress.total } : null,
    model: details.model ?? null,
    context: contextOf(details),
    costUsd: costOf(session),
    machine: null,
    stale: false,
    resetsAt: verdict.end?.resetsAt ?? null,
    pinned: marks?.pinned ?? false,
    muted: isProjectMuted || marks?.muted === true,
    snoozedUntil: snoozeOf(tracked, marks),
    lookedAt: marks?.lookedAt ?? null,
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
