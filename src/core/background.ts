import { endOf } from './endings';
import { MAIN, type TaskKind } from './evidence';
import { liveStatus, mainThread, type Session, type Thread } from './session';
import type { Stopwatch } from './stopwatch';
import { LAG, QUIET } from './time-rules';

export interface Background {
  /** The threads of running subagents, where their logs are known. */
  threads: Thread[];
  subagents: number;
  commands: number;
  /** A command that the latest turn started still runs. */
  startedThisTurn: boolean;
  /** What may yet be part of the latest turn's work, by its command where that is known. One that has outlived a whole turn is a server. */
  unfinished?: { command?: string };
  /** What will wake the session by itself, and when if that is known. */
  wakes?: { kind: 'watch' | 'loop'; nextAt?: number };
}

/** Work that began before these times is known to be over. */
function horizons(session: Session): Record<TaskKind, number> {
  const { rests, status, log } = mainThread(session);
  const cutAt = session.cut?.at ?? 0;
  const known = { subagent: Math.max(cutAt, log.subagentsEndedAt ?? 0), command: cutAt };
  for (const rest of status ? [...rests, status] : rests) {
    if (rest.background) known.subagent = Math.max(known.subagent, rest.since);
    if (rest.background === 'none') known.command = Math.max(known.command, rest.since);
  }
  return { ...known, watch: known.command, loop: cutAt };
}

/** A subagent that has written nothing since this time cannot be running, so its log need not be read. */
export function subagentsOverBefore(session: Session, now: number): number {
  const vouched = session.presence?.alive ?? mainThread(session).status !== undefined;
  return (
    Math.max(horizons(session).subagent, vouched ? 0 : now - QUIET.replyOwedWhileBusy) - LAG.processStart
  );
}

export function backgroundOf(session: Session, watch: Stopwatch): Background {
  const main = mainThread(session);
  const status = liveStatus(session, main);
  const over = horizons(session);
  const tasks = new Map(main.log.tasks.map((task) => [task.id, task]));
  const vouched = (thread: Thread): boolean =>
    [status, liveStatus(session, thread)].some((reading) => reading && reading.activity !== 'idle');

  const threads: Thread[] = [];
  let reporting = 0;
  for (const [id, thread] of Object.entries(session.threads)) {
    const { turn } = thread.log;
    if (id === MAIN || !turn) continue;
    const task = tasks.get(id);
    tasks.delete(id);
    if (turn.startedAt <= over.subagent || (task?.endedAt ?? 0) >= turn.activeAt) continue;
    const end = endOf(session, thread, watch);
    if (!end && (vouched(thread) || !watch.passed(QUIET.replyOwedWhileBusy, turn.activeAt)))
      threads.push(thread);
    // Its report is about to wake the parent, so the parent is not finished yet.
    else if (end && task && !watch.passed(LAG.subagentReport, end.at)) reporting += 1;
  }

  const running = [...tasks.values()].filter((task) => !task.endedAt && task.at > over[task.kind]);
  const unseen = running.filter(
    (task) => task.kind === 'subagent' && (vouched(main) || !watch.passed(QUIET.replyOwedWhileBusy, task.at)),
  );
  const lasting = running.filter(
    (task) =>
      task.kind !== 'subagent' && (session.presence?.alive || !watch.passed(QUIET.callAbandoned, task.at)),
  );
  const commands = lasting.filter(({ kind }) => kind === 'command');
  const watches = lasting.filter(({ kind }) => kind === 'watch');
  const loops = lasting.filter(({ kind }) => kind === 'loop');
  const shells = [...commands, ...watches];
  const unexplained = shells.length === 0 && status?.background === 'commands';
  const own = shells.findLast((task) => task.turn === main.log.turn?.id);
  const nextAt = Math.min(...loops.map((task) => task.nextAt ?? Infinity));
  return {
    threads,
    subagents: threads.length + reporting + unseen.length,
    commands: unexplained ? 1 : shells.length,
    unfinished: (own ?? unexplained) ? { command: own?.command } : undefined,
    wakes:
      loops.length > 0
        ? { kind: 'loop', nextAt: nextAt < Infinity ? nextAt : undefined }
        : watches.length > 0
          ? { kind: 'watch' }
          : undefined,
    startedThisTurn: commands.some((task) => task.turn === main.log.turn?.id),
  };
}
