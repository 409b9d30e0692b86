import { holdsReminder } from '../core/forgetting';
import { EMPTY_QUEUE, isAutomatic, isOnItsWay, type Queue } from '../core/queue';
import { rank } from '../core/ranking';
import { liveRecord } from '../core/reminders';
import { isGone, keyOf, lastActivity, mainThread } from '../core/session';
import { isHandoff, PHASES } from '../core/states';
import { oneLine } from '../core/text';
import { AGE } from '../core/time-rules';
import type { Marks, Tracked, World } from '../core/world';
import type { Logo, Overview, Reminder, RequestView, SessionView } from '../protocol/snapshot';
import { PROVIDERS } from '../providers';
import type { Project } from '../system/projects';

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

function queueOf(queue: Queue, { session }: Tracked): SessionView['queue'] {
  return {
    messages: queue.messages.length,
    automatic: isAutomatic(queue, session),
    sending: queue.messages.some(isOnItsWay),
    problem: queue.messages.find(({ problem }) => problem)?.problem ?? null,
  };
}

/** What a view shows that is not the core's to know. */
interface Extras {
  marks?: Marks;
  project?: Project;
  tokens?: number | null;
  projectMuted: boolean;
  request?: RequestView | null;
  /** A queued message is about to start the next turn. */
  carriesOn: boolean;
}

export function viewOf(tracked: Tracked, extras: Extras): SessionView {
  const { marks, project, tokens, projectMuted, request = null, carriesOn } = extras;
  const { session, verdict, shown } = tracked;
  const { details, presence } = session;
  const { turn, prompt } = mainThread(session).log;
  const title = marks?.name ?? details.givenTitle ?? details.liveTitle ?? details.generatedTitle ?? prompt;
  const wants = wantsOf(tracked);
  const queue = queueOf(marks?.queue ?? EMPTY_QUEUE, tracked);
  const whenReady = carriesOn ? 'busy' : queue.problem === null ? 'ready' : 'needs-you';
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
    project: project ?? null,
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
    tokens: tokens ?? null,
    readiness: tracked.readiness === 'ready' ? whenReady : tracked.readiness,
    request: shown.state === 'waiting-permission' ? request : null,
    mode: marks?.mode ?? 'ask',
    queue,
    quiet: quietOf(tracked),
  };
}

export function reminderOf({ session, records }: Tracked): Reminder | undefined {
  const record = liveRecord(records);
  if (!record || record.seen) return undefined;
  const { id, turn, state, at } = record;
  return { id, provider: session.provider, session: session.session, turn, state, since: Math.round(at) };
}

function ringOf(world: World, reminders: readonly Reminder[]): Logo['ring'] {
  const standing = reminders.filter((reminder) => {
    const root = world.sessions.get(keyOf(reminder))?.session.root ?? '';
    return reminder.since >= (world.repliedAt[root] ?? 0);
  });
  return (
    (['signed-out', 'limited'] as const).find((state) => standing.some((each) => each.state === state)) ??
    null
  );
}

type Rankings = Pick<Overview, 'providers' | 'reminders' | 'logos'>;

export function overviewOf(world: World, views: Iterable<SessionView>, all: Iterable<Reminder>): Rankings {
  const reminders = [...all].sort((a, b) => b.since - a.since);
  const sessions = [...views];
  const overview: Rankings = { providers: {}, reminders, logos: [] };
  for (const { id, name, outline: mark } of PROVIDERS) {
    const ranked = rank(sessions.filter((view) => view.provider === id));
    const own = reminders.filter((reminder) => reminder.provider === id);
    const handoffs = own.filter((reminder) => isHandoff(reminder.state)).length;
    overview.providers[id] = ranked;
    overview.logos.push({
      provider: id,
      name,
      mark,
      inUse: ranked.session !== null,
      handoffs,
      ring: ringOf(world, own),
    });
  }
  return overview;
}
