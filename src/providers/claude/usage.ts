import * as z from 'zod';
import type { LimitWindow } from '../../core/usage';
import type { UsageFormat } from '../jsonl/format';
import { maybe, maybeNumber, maybeText, timeOf } from '../parsing';
import type { UsageRecord } from '../provider';
import { tokenUsage } from './records';

const usageRow = z.object({
  type: z.literal('assistant'),
  timestamp: maybeText,
  sessionId: maybeText,
  message: z.object({
    id: maybeText,
    usage: maybe(tokenUsage),
  }),
  quotaLimits: maybe(z.object({ resetsAt: maybeNumber, rateLimitType: maybeText })),
});

const WEEK = 7 * 24 * 60;
const WINDOWS: Partial<Record<string, Pick<LimitWindow, 'name' | 'minutes'>>> = {
  five_hour: { minutes: 5 * 60 },
  seven_day: { minutes: WEEK },
  seven_day_opus: { minutes: WEEK, name: 'Opus' },
  seven_day_sonnet: { minutes: WEEK, name: 'Sonnet' },
  seven_day_overage_included: { minutes: WEEK, name: 'with overage' },
  overage: { name: 'Extra usage' },
};

function meter(record: unknown): UsageRecord[] {
  const row = usageRow.safeParse(record).data;
  const at = timeOf(row?.timestamp);
  if (!row || !at) return [];
  // The files name a window only once it is used up.
  const { resetsAt, rateLimitType = '' } = row.quotaLimits ?? {};
  if (resetsAt)
    return [
      {
        at,
        windows: [{ usedPercent: 100, ...WINDOWS[rateLimitType], resetsAt: resetsAt * 1000 }],
      },
    ];

  const { id, usage } = row.message;
  if (!id || !usage) return [];
  const { cache_read_input_tokens: cached, output_tokens: output } = usage;
  const total = usage.input_tokens + usage.cache_creation_input_tokens + cached + output;
  return [{ response: id, at, session: row.sessionId, tokens: { total, cached, output } }];
}

export const claudeUsage: UsageFormat = { markers: ['"usage"', '"quotaLimits"'], meter: () => meter };
