import { keyOf, type SessionRef } from '../../core/session';
import { SECOND } from '../../core/time-rules';
import type { Overview } from '../../protocol/snapshot';
import { PROVIDERS } from '../../providers';
import type { Job } from '../../system/jobs';
import type { LogFile } from '../logs/log-index';
import type { Monitor, Service } from '../monitor';
import type { Root } from '../root';
import { Tally } from './tally';
import { UsageReader } from './usage-reader';

const INTERVAL = 5 * SECOND;

function midnightBefore(time: number): number {
  return new Date(time).setHours(0, 0, 0, 0);
}

/** Counts today's tokens, in slices between other work. Nothing is stored: a restart counts the day again. */
export class UsageCounter implements Service {
  private tallies = new Map<string, Tally>();
  private readers = new WeakMap<LogFile, UsageReader>();
  private counting?: Promise<void>;
  private countedAt = -Infinity;
  private known = false;

  constructor(private readonly monitor: Monitor) {}

  beat(): void {
    if (Math.abs(this.monitor.system.clock.now() - this.countedAt) >= INTERVAL) void this.count();
  }

  tokensOf({ provider, session }: SessionRef): number | null {
    return this.known ? (this.tallies.get(provider)?.sessions.get(session) ?? 0) : null;
  }

  /** `null` until the first count is done. */
  totals(): Overview['usage'] {
    const now = this.monitor.system.clock.now();
    const usage = [...this.tallies].map(
      ([id, tally]) => [id, { tokens: tally.tokens, windows: tally.windowsAt(now) }] as const,
    );
    return this.known ? Object.fromEntries(usage) : null;
  }

  count(): Promise<void> {
    this.counting ??= new Promise<void>((resolve) => this.monitor.jobs.defer(this.countAll(resolve))).finally(
      () => {
        this.counting = undefined;
      },
    );
    return this.counting;
  }

  private *countAll(done: () => void): Job {
    try {
      this.countedAt = this.monitor.system.clock.now();
      const midnight = midnightBefore(this.countedAt);
      const newDay = [...this.tallies.values()][0]?.since !== midnight;
      if (newDay) {
        this.tallies = new Map(PROVIDERS.map(({ id }) => [id, new Tally(midnight)]));
        this.readers = new WeakMap();
      }
      const changed = new Set<string>();
      for (const root of this.monitor.roots.all()) yield* this.countRoot(root, changed);
      this.known = true;
      this.monitor.republish([...(newDay ? this.monitor.board.views.keys() : changed)]);
    } finally {
      done();
    }
  }

  private *countRoot({ provider, logs }: Root, changed: Set<string>): Job {
    const { files } = this.monitor.system;
    const tally = this.tallies.get(provider.id);
    if (!tally) return;
    const behind = [...logs.index.followed.values()].filter((log) => {
      const activeAt = Math.max(log.followed?.reader.activeAt || log.modifiedAt, log.followed?.grewAt ?? 0);
      return activeAt >= tally.since && (this.readers.get(log)?.isBehind(log.size) ?? true);
    });
    // The oldest file first, so that what a fork copied stays with the session that spent it.
    const dated = behind.map((log) => ({ log, createdAt: files.stat(log.path)?.createdAt ?? 0 }));
    for (const { log } of dated.sort((a, b) => a.createdAt - b.createdAt)) {
      const reader = this.readers.get(log) ?? new UsageReader(files, provider.usage, log);
      this.readers.set(log, reader);
      try {
        yield* reader.read(log.size, tally.since, (record) => {
          const session = tally.add(record, log.followed?.reader.owner?.session);
          if (session) changed.add(keyOf({ provider: provider.id, session }));
        });
      } catch {
        // The index names an unreadable log, and the next count tries it again.
      }
    }
  }
}
