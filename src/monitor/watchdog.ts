import { isActive } from '../core/states';
import { MINUTE } from '../core/time-rules';
import type { Tracked } from '../core/world';
import type { Monitor, Service } from './monitor';
import type { Recorder } from './recorder';

export const STUCK_AFTER = 2 * MINUTE;
const LONGEST_INTERVAL = 30 * MINUTE;

/** Derives a session again from its files and processes when it has stood still in an active state. */
export class Watchdog implements Service {
  private readonly checkedAt = new Map<string, number>();
  private checking = false;

  constructor(
    private readonly monitor: Monitor,
    private readonly recorder: Recorder,
  ) {}

  beat(): void {
    const now = this.monitor.system.clock.now();
    for (const [key, tracked] of this.monitor.world.sessions) {
      if (!isActive(tracked.shown.state)) {
        this.checkedAt.delete(key);
        continue;
      }
      const stillSince = Math.max(
        tracked.shown.since,
        tracked.verdict.quietSince,
        this.monitor.world.watchingSince,
      );
      const checkedAt = Math.max(this.checkedAt.get(key) ?? 0, stillSince);
      // The longer it has been found right, the less often it is doubted.
      const interval = Math.min(Math.max(checkedAt - stillSince, STUCK_AFTER), LONGEST_INTERVAL);
      if (this.checking || now - checkedAt < interval) continue;
      this.checkedAt.set(key, now);
      this.check(key, tracked).catch((error: unknown) => this.monitor.failed(error));
    }
  }

  private async check(key: string, { session }: Tracked): Promise<void> {
    this.checking = true;
    try {
      // What an ordinary poll finds is no correction.
      this.monitor.catchUp();
      this.recorder.correcting.add(key);
      this.monitor.roots.of(session)?.rederive(session.session);
      await this.monitor.settled();
      this.monitor.commit([]);
    } finally {
      this.recorder.correcting.delete(key);
      this.checking = false;
    }
  }
}
