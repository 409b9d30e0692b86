import { FRONT, MINUTE } from '../core/time-rules';
import type { Focus, Place } from '../core/whereabouts';
import type { Run, RunResult } from '../system/run';
import { desktopOf } from './desktops';
import type { Tools } from './host';
import { hostOf, MULTIPLEXERS } from './hosts';
import { siteOf } from './site';
import type { Site } from './site';

/** Sessions share their tmux and their desktop, so within one round each question is asked once. */
function askingOnce(run: Run): Run {
  const answers = new Map<string, Promise<RunResult>>();
  return (program, args, options) => {
    const question = JSON.stringify([program, args, options]);
    const answer = answers.get(question) ?? run(program, args, options);
    answers.set(question, answer);
    return answer;
  };
}

/** Tells which sessions are in front. Whatever it cannot tell is `elsewhere`, so that the alert is given. */
export class FocusProbe {
  private readonly sites = new Map<number, Promise<Site>>();
  private sitesSince = 0;

  constructor(
    private readonly tools: Tools,
    /** The app knows how long the user has been away. The command has to ask the desktop. */
    private readonly idleMs?: () => number,
  ) {}

  readonly look = async (pids: readonly number[]): Promise<Focus[]> => {
    const now = this.tools.clock.now();
    if (Math.abs(now - this.sitesSince) > MINUTE) {
      this.sites.clear();
      this.sitesSince = now;
    }
    const known = this.idleMs?.();
    if (known !== undefined && known >= FRONT.absentAfter)
      return pids.map(() => ({ place: 'elsewhere', present: false }));

    const tools = { ...this.tools, run: askingOnce(this.tools.run) };
    return Promise.all(
      pids.map(async (pid) => {
        const { place, inputAt } = await this.placeOf(pid, tools, 0);
        if (place === 'elsewhere') return { place, present: null };
        const idle = known ?? (await desktopOf(tools.places)?.idleMs?.(tools)) ?? (inputAt && now - inputAt);
        return { place, present: idle === undefined ? null : idle < FRONT.absentAfter };
      }),
    );
  };

  private async placeOf(
    pid: number,
    tools: Tools,
    depth: number,
  ): Promise<{ place: Place; inputAt?: number }> {
    const finding = this.sites.get(pid) ?? siteOf(pid, undefined, tools);
    this.sites.set(pid, finding);
    const site = await finding;

    for (const multiplexer of depth < 2 ? MULTIPLEXERS : []) {
      const showing = await multiplexer.showing(site, tools);
      if (!showing) continue;
      const outer = await Promise.all(
        showing.clients.map((client) => this.placeOf(client, tools, depth + 1)),
      );
      return {
        place: outer.find(({ place }) => place !== 'elsewhere')?.place ?? 'elsewhere',
        inputAt: showing.inputAt,
      };
    }

    const front = (await desktopOf(tools.places, site)?.front(site, tools)) ?? 'elsewhere';
    if (front === 'elsewhere') return { place: front };
    const host = hostOf(site);
    const selected = host?.plain && front === 'window' ? true : await host?.selected?.(site, tools);
    if (selected !== undefined) return { place: selected ? 'pane' : 'elsewhere' };
    return { place: front === 'window' ? 'window' : 'elsewhere' };
  }
}
