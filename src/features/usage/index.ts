import { keyOf } from '../../core/session';
import { printable } from '../../core/text';
import { SECOND } from '../../core/time-rules';
import type { Tracked } from '../../core/world';
import type { FeatureWith, Uses } from '../../monitor/feature';
import type { Handlers } from '../../protocol/commands';
import type { Overview, SessionView } from '../../protocol/snapshot';
import { PROVIDERS } from '../../providers';
import type { Job } from '../../system/jobs';
import { shortenHome } from '../../system/places';
import { Tally } from './tally';

const INTERVAL = 5 * SECOND;

function midnightBefore(time: number): number {
  return new Date(time).setHours(0, 0, 0, 0);
}

/** Counts today's tokens, in slices between other work. Nothing is stored: a restart counts the day again. */
export class UsageCounter implements FeatureWith<'usage'> {
  readonly commands: Handlers<'usage'> = {
    usage: () => this.count().then(() => this.ports.views.snapshot()),
  };
  private tallies = new Map<string, Tally>();
  private counting?: Promise<void>;
  private countedAt = -Infinity;
  private known = false;

  constructor(private readonly ports: Uses<'system' | 'views' | 'roots' | 'jobs'>) {}

  poll(): void {
    if (Math.abs(this.ports.system.clock.now() - this.countedAt) >= INTERVAL) void this.count();
  }

  viewFields({ session: { provider, session } }: Tracked): Partial<SessionView> {
    return { tokens: this.known ? (this.tallies.get(provider)?.sessions.get(session) ?? 0) : null };
  }

  overviewFields(): Partial<Overview> {
    const now = this.ports.system.clock.now();
    const usage = [...this.tallies].map(
      ([id, tally]) => [id, { tokens: tally.tokens, windows: tally.windowsAt(now) }] as const,
    );
    return { usage: this.known ? Object.fromEntries(usage) : null };
  }

  private count(): Promise<void> {
    this.counting ??= new Promise<void>((resolve) => this.ports.jobs.defer(this.countAll(resolve))).finally(
      () => {
        this.counting = undefined;
      },
    );
    return this.counting;
  }

  private *countAll(done: () => void): Job {
    try {
      this.countedAt = this.ports.system.clock.now();
      const midnight = midnightBefore(this.countedAt);
      const newDay = [...this.tallies.values()][0]?.since !== midnight;
      if (newDay)
        this.tallies = new Map(PROVIDERS.map(({ id }) => [id, new Tally(midnight, this.tallies.get(id))]));
      const changed = new Set<string>();
      for (const {
        provider: { id },
        source,
        folder,
      } of this.ports.roots.all().filter(({ shown }) => shown)) {
        const root = printable(shortenHome(folder, this.ports.system.places.home));
        yield* (
          source.usage?.(midnight, (record) => {
            const session = this.tallies.get(id)?.add(record, root);
            if (session) changed.add(keyOf({ provider: id, session }));
          }) ?? []
        );
      }
      this.known = true;
      this.ports.views.republish([...(newDay ? this.ports.views.sessions.keys() : changed)]);
    } finally {
      done();
    }
  }
}
