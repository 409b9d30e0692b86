import QuickLRU from 'quick-lru';
import { fingerprint } from '../../core/fingerprint';
import { MINUTE } from '../../core/time-rules';
import { addTokens, NO_TOKENS, type LimitWindow, type Tokens } from '../../core/usage';
import type { UsageRecord } from '../../providers/provider';

/** A heavy day has a tenth of this. Past it the oldest are forgotten, and a copy of those would count again. */
const MOST_RESPONSES = 200_000;

/** One provider's tokens since a midnight, each response once. */
export class Tally {
  tokens: Tokens = NO_TOKENS;
  readonly sessions = new Map<string, number>();
  private readonly windows: Map<number | undefined, LimitWindow & { at: number }>;
  /** Output tokens by response. */
  private readonly counted = new QuickLRU<number, number>({ maxSize: MOST_RESPONSES / 2 });

  /** Limit windows outlast the day. */
  constructor(
    readonly since: number,
    dayBefore?: Tally,
  ) {
    this.windows = new Map(dayBefore?.windows);
  }

  /** Returns the session whose count has grown. */
  add(record: UsageRecord): string | undefined {
    if ('windows' in record) {
      for (const window of record.windows) {
        if (record.at >= (this.windows.get(window.minutes)?.at ?? 0))
          this.windows.set(window.minutes, { ...window, at: record.at });
      }
      return undefined;
    }
    const added =
      record.at >= this.since ? this.unseenPart(fingerprint(record.response), record.tokens) : undefined;
    if (!added) return undefined;
    this.tokens = addTokens(this.tokens, added);
    const { session } = record;
    if (session) this.sessions.set(session, (this.sessions.get(session) ?? 0) + added.total);
    return session;
  }

  /** Those that have not reset yet, the shortest first. */
  windowsAt(now: number): LimitWindow[] {
    return [...this.windows.values()]
      .filter(({ at, minutes = 24 * 60, resetsAt = at + minutes * MINUTE }) => resetsAt > now)
      .map(({ usedPercent, minutes, resetsAt }) => ({ usedPercent, minutes, resetsAt }))
      .sort((a, b) => (a.minutes ?? 0) - (b.minutes ?? 0));
  }

  /** Older versions write a response's blocks as they stream, each with the output so far. */
  private unseenPart(response: number, tokens: Tokens): Tokens | undefined {
    const known = this.counted.get(response);
    if (known !== undefined && tokens.output <= known) return undefined;
    this.counted.set(response, tokens.output);
    return known === undefined
      ? tokens
      : { total: tokens.output - known, cached: 0, output: tokens.output - known };
  }
}
