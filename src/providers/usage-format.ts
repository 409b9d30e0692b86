import type { LimitWindow, Tokens } from '../core/usage';

export type UsageRecord =
  /** `response` is the same wherever a response is repeated or copied. */
  { response: string; at: number; tokens: Tokens; session?: string } | { at: number; windows: LimitWindow[] };

export interface UsageFormat {
  /** A line with none of these is not worth parsing. */
  markers: readonly string[];
  /** `first` is the log's first record. The meter is then fed records in file order. */
  meter(logId: string, first: unknown): (record: unknown) => UsageRecord[];
}
