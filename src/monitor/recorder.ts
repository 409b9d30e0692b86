import { turnOf } from '../core/session';
import type { State } from '../core/states';
import type { Stepped } from '../core/step';
import { DAY, SECOND } from '../core/time-rules';
import type { Tracked } from '../core/world';
import type { LedgerEntry } from '../protocol/reports';
import type { Ledger } from './ledger';
import type { Monitor, Service } from './monitor';

const STATISTICS_INTERVAL = 30 * SECOND;

export function entryOf({ session, shown, verdict }: Tracked, from: State | null, at: number): LedgerEntry {
  return {
    at,
    provider: session.provider,
    session: session.session,
    turn: turnOf(session),
    from,
    to: shown.state,
    reason: shown.reason,
    rule: shown.rule,
    evidence: { source: shown.source, at: Math.round(shown.source === 'user' ? at : verdict.at) },
  };
}

/** Writes the core's transitions to the ledger. */
export class Recorder implements Service {
  /** Sessions that the watchdog is deriving again, whose changes are therefore corrections. */
  readonly correcting = new Set<string>();
  private recording = false;
  private savedAt = 0;

  constructor(
    private readonly monitor: Monitor,
    private readonly ledger: Ledger,
  ) {}

  /** Of the states found at start-up, only those that came about since the ledger was last written are new to it. */
  loaded(): void {
    this.recording = true;
    const since = Math.max(this.ledger.writtenUntil, this.monitor.system.clock.now() - DAY);
    const found = [...this.monitor.world.sessions].filter(
      ([key, { shown }]) => this.monitor.board.views.has(key) && shown.since > since,
    );
    const entries = found.map(([, tracked]) => entryOf(tracked, null, Math.round(tracked.shown.since)));
    this.ledger.write(entries.sort((a, b) => a.at - b.at));
  }

  stepped({ world, effects }: Stepped): void {
    if (!this.recording) return;
    const now = this.monitor.system.clock.now();
    const entries = effects.flatMap((effect) => {
      if (effect.type !== 'transition' || !this.monitor.board.views.has(effect.key)) return [];
      const tracked = world.sessions.get(effect.key);
      const entry = tracked && entryOf(tracked, effect.from, now);
      return entry && this.correcting.has(effect.key) ? { ...entry, correction: true } : (entry ?? []);
    });
    this.ledger.write(entries);
  }

  beat(): void {
    const now = this.monitor.system.clock.now();
    if (Math.abs(now - this.savedAt) < STATISTICS_INTERVAL) return;
    this.savedAt = now;
    this.ledger.saveStatistics();
  }

  close(): void {
    this.ledger.saveStatistics();
  }
}
