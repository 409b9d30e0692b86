import type { Evidence, WorkReading } from '../core/evidence';
import { isEndingInDoubt, mayHideWork } from '../core/going-on';
import { ongoingSessions } from '../core/ongoing';
import { isSuspended, mainThread, type Session } from '../core/session';
import { isActive } from '../core/states';
import { approvalCheckInterval, LAG, QUIET, SECOND } from '../core/time-rules';
import type { OpenCall, Turn } from '../core/turn-log';
import type { Tracked, World } from '../core/world';
import { providerById } from '../providers';
import { descendants, type ProcessInfo } from '../system/processes';
import type { System } from '../system/system';

const QUIET_INTERVAL = 30 * SECOND;
/**
 * A new child process counts as a command only after this long. Hooks also start at a prompt, but end sooner.
 */
const LASTING = 2 * SECOND;
/** A command that needs no approval has started by then. */
const COMMAND_STARTS_WITHIN = SECOND;
const MOST_ANSWERED = 20;
const SHELL_COMMAND = /\b(\w*sh|powershell)(\.exe)?"? (.* )?-(l?c|Command) /i;

function isDue({ session, verdict, shown }: Tracked, now: number): boolean {
  const sinceLook = Math.abs(now - (session.work?.at ?? 0));
  if (isEndingInDoubt(session, verdict.outcome === 'open', session.work?.at)) {
    const age = now - (mainThread(session).log.turn?.activeAt ?? 0);
    return age >= LAG.commandStart && sinceLook >= approvalCheckInterval(age);
  }
  if (!isActive(shown.state) && verdict.callsInDoubt.length === 0) return false;
  const doubtAge = now - Math.max(...verdict.callsInDoubt.map((call) => call.at));
  if (verdict.callsInDoubt.length > 0 && shown.state !== 'stopped') {
    return doubtAge >= LAG.commandStart && sinceLook >= approvalCheckInterval(doubtAge);
  }
  const active = shown.state === 'working' || shown.state === 'maybe-permission';
  // A session that is not known to be open is checked only once.
  const worthIt = session.presence?.alive === true || (!session.work && verdict.openCalls.length > 0);
  return (
    active && worthIt && now - verdict.quietSince >= QUIET.examineProcesses && sinceLook >= QUIET_INTERVAL
  );
}

function namesCommand({ command }: ProcessInfo, call: OpenCall): boolean {
  return !!call.command && !!command?.replace(/\s+/g, ' ').includes(call.command);
}

/** The CLI's own pids. It may be a launcher, which runs the same program again as its child. */
function withRelaunched(table: readonly ProcessInfo[], pid: number): number[] {
  const name = table.find((info) => info.pid === pid)?.name;
  return [pid, ...table.flatMap((info) => (info.ppid === pid && info.name === name ? info.pid : []))];
}

/**
 * Whether the CLI has started this process for a turn that its log has ended only tentatively. A stop hook starts at
 * once. A command may start much later, once the user has allowed it, and runs in a shell.
 */
function followsEnding({ startedAt = 0, command = '' }: ProcessInfo, turn: Turn | undefined): boolean {
  if (!turn || !mayHideWork(turn)) return false;
  // `ps` rounds twice, so a start may read 2 s early. A background command began before its call returned.
  if (startedAt <= Math.max(turn.activeAt - 2 * SECOND, turn.returnedAt ?? 0)) return false;
  return startedAt <= turn.activeAt + LAG.lookAfterEnding || SHELL_COMMAND.test(command);
}

/**
 * Checks the processes of quiet turns and of prompts that may have been approved. Other sessions cost no
 * scan.
 */
export class WorkProbe {
  private looking?: Promise<void>;

  constructor(
    private readonly system: System,
    private readonly report: (session: Session, evidence: Evidence) => void,
  ) {}

  /**
   * `statesOnly` skips the sessions that have a status, because their processes cannot change their state.
   */
  async look(world: World, statesOnly = false): Promise<void> {
    const sessions = [...ongoingSessions(world).values()];
    const now = this.system.clock.now();
    const due = this.looking
      ? []
      : sessions.filter(
          (tracked) => isDue(tracked, now) && !(statesOnly && mainThread(tracked.session).status),
        );
    if (due.length > 0)
      this.looking = this.examine(due, now).finally(() => {
        this.looking = undefined;
      });
    await Promise.all([this.looking, this.lookForSuspended(sessions)]);
  }

  private async lookForSuspended(sessions: Tracked[]): Promise<void> {
    const { processes, clock } = this.system;
    // Shared processes are skipped: a daemon goes on working when its terminal is suspended.
    const own = sessions.flatMap(({ session, shown }) => {
      const { presence } = session;
      return presence?.alive && !presence.shared && (isActive(shown.state) || isSuspended(session))
        ? { session, pid: presence.pid }
        : [];
    });
    const stopped = own.length > 0 ? await processes.suspended(own.map(({ pid }) => pid)) : undefined;
    for (const { session, pid } of stopped ? own : []) {
      const suspended = stopped?.includes(pid) === true;
      if (suspended !== isSuspended(session))
        this.report(session, { type: 'suspension', suspended, at: clock.now() });
    }
  }

  private async examine(due: Tracked[], at: number): Promise<void> {
    const table = await this.system.processes.list(50);
    for (const tracked of due) {
      const work: WorkReading = table
        ? await this.workOf(tracked, table, at)
        : { ran: {}, ...tracked.session.work, at, processes: undefined };
      this.report(tracked.session, { type: 'work', work });
    }
  }

  private async workOf(
    { session, verdict }: Tracked,
    table: ProcessInfo[],
    at: number,
  ): Promise<WorkReading> {
    const owner = session.presence?.alive ? session.presence : undefined;
    const provider = providerById(session.provider);
    const candidates = owner
      ? descendants(table, owner.pid).filter((info) => !provider.isHelper?.(info))
      : table;
    const startedAt = (info: ProcessInfo): number => info.startedAt ?? 0;
    const calls = [...verdict.openCalls, ...verdict.callsInDoubt];
    const named = candidates.filter((info) => calls.some((call) => namesCommand(info, call)));
    const explained = new Set([...named, ...named.flatMap(({ pid }) => descendants(table, pid))]);
    const runs = (info: ProcessInfo, call: OpenCall): boolean => {
      if (startedAt(info) < call.at - LAG.processStart) return false;
      // A shell may replace itself with its command, which changes its command line. So any new, lasting
      // child of the session's own process counts too.
      const newChild =
        owner && !owner.shared && startedAt(info) >= call.at && at - startedAt(info) >= LASTING;
      return (
        namesCommand(info, call) || (newChild === true && !explained.has(info) && !verdict.wait?.answered)
      );
    };

    const ran: WorkReading['ran'] = {};
    const running = new Set<ProcessInfo>();
    for (const call of calls) {
      const matches = candidates.filter((info) => runs(info, call));
      for (const info of matches) running.add(info);
      const last = matches.length > 0 ? at : (ran[call.id] ?? session.work?.ran[call.id]);
      if (last !== undefined) ran[call.id] = last;
    }
    const before = session.work;
    const wasHeld = (call: OpenCall): boolean =>
      before?.ran[call.id] === undefined && (before?.at ?? 0) >= call.at + COMMAND_STARTS_WITHIN;
    const approved = verdict.callsInDoubt
      .filter((call) => call.id in ran && wasHeld(call))
      .map(({ id }) => id);
    const answered = [...(before?.answered ?? []), ...approved].slice(-MOST_ANSWERED);
    const { turn } = mainThread(session).log;
    // The children of a shared process may be those of another session.
    const cli = owner && !owner.shared ? withRelaunched(table, owner.pid) : [];
    // The CLI may have died a moment ago, which its source has yet to report. The last look then stands.
    const goesOn = table.some(({ pid }) => pid === owner?.pid)
      ? candidates.some((info) => cli.includes(info.ppid) && followsEnding(info, turn))
      : owner !== undefined && before !== undefined && before.ranAfterEnding === before.at;
    const reading = { at, ran, answered, ranAfterEnding: goesOn ? at : before?.ranAfterEnding };
    if (!owner || at - verdict.quietSince < QUIET.examineProcesses) return reading;

    // On a shared daemon only the session's own commands are its processes.
    const tops = owner.shared ? [...running].map(({ pid }) => pid) : [owner.pid];
    const tree = [
      ...new Set(tops.flatMap((pid) => [pid, ...descendants(table, pid).map((info) => info.pid)])),
    ];
    const cpu = await this.system.processes.cpuPercent(tree);
    const processes = { count: tree.length, cpu: cpu === undefined ? null : Math.round(cpu) };
    return { ...reading, processes: tree.length > 0 ? processes : undefined };
  }
}
