import { ongoingSessions } from '../../core/ongoing';
import { isActive } from '../../core/states';
import { MINUTE } from '../../core/time-rules';
import type { Tracked } from '../../core/world';
import type { Uses } from '../../monitor/feature';
import type { Recorder } from './recorder';

const STUCK_AFTER = 2 * MINUTE;
const LONGEST_INTERVAL = 30 * MINUTE;

/**
 * Reads a session again from its files and processes when it has not changed for a while in an active state.
 */
export class Watchdog {
  private readonly checkedAt = new Map<string, number>();
  private checking = false;

  constructor(
    private readonly ports: Uses<'system' | 'world' | 'roots' | 'catchUp' | 'commit' | 'settled' | 'errors'>,
    private readonly recorder: Recorder,
  ) {}

  poll(): void {
    const now = this.ports.system.clock.now();
    const active = new Map(
      [...ongoingSessions(this.ports.world())].filter(([, { shown }]) => isActive(shown.state)),
    );
    for (const key of this.checkedAt.keys()) if (!active.has(key)) this.checkedAt.delete(key);
    for (const [key, tracked] of active) {
      const stillSince = Math.max(
        tracked.shown.since,
        tracked.verdict.quietSince,
        tracked.session.watchedSince,
      );
      const checkedAt = Math.max(this.checkedAt.get(key) ?? 0, stillSince);
      // The longer a state has proved right, the less often it is checked.
      const interval = Math.min(Math.max(checkedAt - stillSince, STUCK_AFTER), LONGEST_INTERVAL);
      if (this.checking || now - checkedAt < interval) continue;
      this.checkedAt.set(key, now);
      this.check(key, tracked).catch(this.ports.errors.note);
    }
  }

  private async check(key: string, { session }: Tracked): Promise<void> {
    this.checking = true;
    try {
      // Catch up first, so that what an ordinary poll finds is not recorded as a correction.
      this.ports.catchUp();
      this.recorder.correcting.add(key);
      this.ports.roots.of(session)?.use((source) => source.reread?.(session.session));
      await this.ports.settled();
      this.ports.commit([]);
    } finally {
      this.recorder.correcting.delete(key);
      this.checking = false;
    }
  }
}
