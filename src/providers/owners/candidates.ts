import { isSamePath } from '../../core/paths';
import { LAG, MINUTE, SECOND } from '../../core/time-rules';
import { isLiving, type Runner } from './runners';

/** A process leaves its first trace on disk within this time, even on a busy machine. */
const LONGEST_START = 2 * MINUTE;
/** If two traces are this close to a process's start, either may be its first. */
const USUAL_START = 20 * SECOND;

/** A trace that a process leaves on disk as it starts, such as a new chat file. */
export interface LaunchTrace {
  at: number;
  folder: string | undefined;
  /** Only a starting process leaves such a trace, never one that is already running. */
  certain?: boolean;
}

export interface SessionClues {
  session: string;
  launch: LaunchTrace;
  /** The session's process was still running at this time. */
  activeAt: number;
  /** The process under which one of the session's hooks ran. */
  hooked?: Runner;
}

export interface Candidates {
  runners: Runner[];
  /** Something more than the folder links them to the session. */
  tied: boolean;
}

/** Tells which processes could run a session, from their folders, arguments and start times. */
export class Matcher {
  private readonly launchesOf: ReadonlyMap<Runner, LaunchTrace[]>;

  constructor(
    private readonly runners: readonly Runner[],
    launches: readonly LaunchTrace[],
    private readonly platform: string,
  ) {
    this.launchesOf = launchesOfEach(runners, launches, platform);
  }

  candidates({ session, launch, activeAt, hooked }: SessionClues): Candidates {
    const runners = this.runners.filter(({ endedAt = Infinity }) => endedAt >= activeAt);
    const own = (runner: Runner): LaunchTrace[] => this.launchesOf.get(runner) ?? [];

    const hookParents = runners.filter((runner) => runner === hooked);
    const named = runners.filter(({ command }) => command.includes(session));
    const launched = runners.filter((runner) => own(runner).includes(launch));
    const tied = [hookParents.filter(isLiving), named.filter(isLiving), hookParents, launched, named].find(
      (tier) => tier.length > 0,
    );
    if (tied)
      return { runners: tied, tied: tied !== launched || tied.every((each) => own(each).length === 1) };

    const couldHave = (runner: Runner): boolean => {
      // It started just before the session and has no other trace. Its folder may have been moved, or be
      // spelled differently.
      if (own(runner).length === 0 && follows(launch, runner, LONGEST_START)) return true;
      if (launch.certain && own(runner).length === 1 && follows(launch, runner, Infinity)) return false;
      return isIn(runner, launch.folder, this.platform) && runner.startedAt <= activeAt + LAG.processStart;
    };
    return { runners: runners.filter(couldHave), tied: false };
  }
}

/** For each process, the traces that it may have left as it started, the earliest first. */
function launchesOfEach(
  runners: readonly Runner[],
  launches: readonly LaunchTrace[],
  platform: string,
): Map<Runner, LaunchTrace[]> {
  const claims = runners.map((runner) => ({
    runner,
    traces: launches
      .filter((launch) => follows(launch, runner, LONGEST_START) && isIn(runner, launch.folder, platform))
      .sort((a, b) => a.at - b.at),
  }));
  const explained = new Set(
    claims.flatMap(({ runner, traces: [first] }) => (first && first.at >= runner.startedAt ? first : [])),
  );
  for (const claim of claims) claim.traces = withoutTracesOfEarlier(claim.runner, claim.traces, explained);

  const firsts = new Set(claims.map(({ traces: [first] }) => first));
  return new Map(
    claims.map(({ runner, traces }) => {
      const mayBeOwn = (launch: LaunchTrace, place: number): boolean =>
        place === 0 || (!firsts.has(launch) && follows(launch, runner, USUAL_START));
      return [runner, traces.filter(mayBeOwn)];
    }),
  );
}

/**
 * Start times are rough, so a trace from just before a process's start may be its own. It is not if it is the first
 * trace of a process that was running by then, and this one has a later trace.
 */
function withoutTracesOfEarlier(
  { startedAt }: Runner,
  launches: LaunchTrace[],
  explained: ReadonlySet<LaunchTrace>,
): LaunchTrace[] {
  if (!launches.some(({ at }) => at >= startedAt)) return launches;
  return launches.filter((launch) => launch.at >= startedAt || !explained.has(launch));
}

function follows({ at }: LaunchTrace, { startedAt }: Runner, within: number): boolean {
  return at >= startedAt - LAG.processStart && at <= startedAt + within;
}

/** Whether a process runs in a folder. If either folder is unknown, assume that it does. */
function isIn({ folder }: Runner, other: string | undefined, platform: string): boolean {
  return folder === undefined || other === undefined || isSamePath(folder, other, platform);
}
