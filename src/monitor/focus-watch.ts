import { liveOccasion } from '../core/occasions';
import type { Occasion } from '../core/occasions';
import type { Stepped } from '../core/step';
import { MINUTE, SECOND } from '../core/time-rules';
import type { Focus } from '../core/whereabouts';
import type { Tracked } from '../core/world';
import type { Locator } from './locator';
import type { Monitor, Service } from './monitor';

/** For each process, whether its terminal is in front. */
export type LookAtFocus = (pids: readonly number[]) => Promise<Focus[]>;

const UNKNOWN: Focus = { place: 'elsewhere', present: null };

/** An alert that is due or held depends on focus, and so does a finish that has not been read. */
function dependsOnFocus({ occasions, session }: Tracked): Occasion | undefined {
  const occasion = liveOccasion(occasions);
  if (!occasion || occasion.seen) return undefined;
  return occasion.delivery === 'pending' || (occasion.state === 'finished' && session.presence?.alive)
    ? occasion
    : undefined;
}

/** Probes focus while something depends on it, and at no other time. */
export class FocusWatch implements Service {
  /** Finding a Codex terminal takes the process table, so it is done once for each occasion. */
  private readonly terminals = new Map<string, { occasion: string; pid?: number }>();
  private looking = false;

  constructor(
    private readonly monitor: Monitor,
    private readonly locator: Locator,
    private readonly look: LookAtFocus,
  ) {}

  stepped({ touched }: Stepped): void {
    if (touched.some((key) => this.monitor.board.reminders.has(key))) this.beat();
  }

  beat(): void {
    if (this.looking || !this.monitor.world.policy.holdsInFront) return;
    const { sessions } = this.monitor.world;
    for (const key of this.terminals.keys())
      if (!this.monitor.board.reminders.has(key)) this.terminals.delete(key);
    const due = [...this.monitor.board.reminders.keys()].flatMap((key) => {
      const tracked = sessions.get(key);
      const occasion = tracked && dependsOnFocus(tracked);
      return occasion && this.isDue(tracked, occasion) ? { key, tracked, occasion } : [];
    });
    if (due.length === 0) return;
    this.looking = true;
    this.probe(due)
      .catch((error: unknown) => this.monitor.failed(error))
      .finally(() => (this.looking = false));
  }

  private isDue({ focus }: Tracked, occasion: Occasion): boolean {
    if (!focus || focus.at < occasion.standsSince) return true;
    const now = this.monitor.system.clock.now();
    const urgent = occasion.delivery === 'pending' || focus.place === 'pane';
    const interval = urgent
      ? 0.9 * SECOND
      : now - occasion.standsSince < 2 * MINUTE
        ? 2 * SECOND
        : 5 * SECOND;
    return Math.abs(now - focus.at) >= interval;
  }

  private async probe(due: { key: string; tracked: Tracked; occasion: Occasion }[]): Promise<void> {
    for (const { key, tracked, occasion } of due) {
      if (this.terminals.get(key)?.occasion === occasion.id) continue;
      const { pids } = await this.locator.locate(tracked.session);
      this.terminals.set(key, { occasion: occasion.id, pid: pids.length === 1 ? pids[0] : undefined });
    }
    const pids = due.flatMap(({ key }) => this.terminals.get(key)?.pid ?? []);
    const found = await this.look(pids).catch(() => []);
    for (const { key } of due) {
      this.monitor.push({
        type: 'focus',
        key,
        focus: found[pids.indexOf(this.terminals.get(key)?.pid ?? -1)] ?? UNKNOWN,
      });
    }
  }
}
