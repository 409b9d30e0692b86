import type { Stepped } from '../../core/step';
import { DAY, SECOND } from '../../core/time-rules';
import type { Uses } from '../../monitor/feature';
import { entryOf } from '../../monitor/ledger';

const STATISTICS_INTERVAL = 30 * SECOND;

/** Writes the core's transitions to the ledger. */
export class Recorder {
  /** Sessions that the watchdog is deriving again, whose changes are therefore corrections. */
  readonly correcting = new Set<string>();
  private recording = false;
  private savedAt = 0;

  constructor(private readonly ports: Uses<'system' | 'world' | 'views' | 'ledger'>) {}

  /** Of the states found at start-up, only those that came about since the ledger was last written are new to it. */
  loaded(): void {
    this.recording = true;
    const since = Math.max(
      this.ports.ledger.read(undefined, 1)[0]?.at ?? 0,
      this.ports.system.clock.now() - DAY,
    );
    const found = [...this.ports.world().sessions].filter(
      ([key, { shown }]) => this.ports.views.sessions.has(key) && shown.since > since,
    );
    const entries = found.map(([, tracked]) => entryOf(tracked, null, Math.round(tracked.shown.since)));
    this.ports.ledger.write(entries.sort((a, b) => a.at - b.at));
  }

  stepped({ world, effects }: Stepped): void {
    if (!this.recording) return;
    const now = this.ports.system.clock.now();
    const entries = effects.flatMap((effect) => {
      if (effect.type !== 'transition' || !this.ports.views.sessions.has(effect.key)) return [];
      const tracked = world.sessions.get(effect.key);
      const entry = tracked && entryOf(tracked, effect.from, now);
      return entry && this.correcting.has(effect.key) ? { ...entry, correction: true } : (entry ?? []);
    });
    this.ports.ledger.write(entries);
  }

  poll(): void {
    const now = this.ports.system.clock.now();
    if (Math.abs(now - this.savedAt) < STATISTICS_INTERVAL) return;
    this.savedAt = now;
    this.ports.ledger.saveStatistics();
  }
}
