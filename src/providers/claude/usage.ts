import * as z from 'zod';
import type { LimitWindow, OwnCost } from '../../core/usage';
import type { UsageRecord } from '../history';
import type { UsageFormat } from '../jsonl/format';
import { maybe, maybeNumber, maybeText, timeOf, typeOf } from '../parsing';
import { tokenUsage } from './records';

const usageRow = z.object({
  type: z.literal('assistant'),
  timestamp: maybeText,
  sessionId: maybeText,
  cwd: maybeText,
  message: z.object({
    id: maybeText,
    model: maybeText,
    usage: maybe(tokenUsage),
  }),
  quotaLimits: maybe(z.object({ resetsAt: maybeNumber, rateLimitType: maybeText })),
});

const costState = z.object({
  totalCostUSD: z.number().nonnegative(),
  startTime: maybeNumber,
  totalDuration: maybeNumber,
  modelUsage: z
    .record(z.string(), z.object({ costUSD: z.number(), outputTokens: z.number().catch(0) }))
    .catch({}),
  // With a model that it does not know, the CLI's sum is a guess.
  hasUnknownModelCost: z.literal(false).optional(),
});

/** "claude-opus-5-6[1m]" names its window too. */
const plainModel = (model: string): string => model.replace(/\[\w+\]$/, '');

export function ownCostOf(record: unknown): OwnCost | undefined {
  const state = costState.safeParse(record).data;
  if (!state) return undefined;
  const models = Object.entries(state.modelUsage).map(([model, { costUSD: usd, outputTokens: output }]) => ({
    model: plainModel(model),
    usd,
    output,
  }));
  return { at: (state.startTime ?? 0) + (state.totalDuration ?? 0), usd: state.totalCostUSD, models };
}

const WEEK = 7 * 24 * 60;
export const WINDOWS: Partial<Record<string, Pick<LimitWindow, 'name' | 'minutes'>>> = {
  five_hour: { minutes: 5 * 60 },
  seven_day: { minutes: WEEK },
  seven_day_opus: { minutes: WEEK, name: 'Opus' },
  seven_day_sonnet: { minutes: WEEK, name: 'Sonnet' },
  seven_day_overage_included: { minutes: WEEK, name: 'with overage' },
  overage: { name: 'Extra usage' },
};

function meter(record: unknown): UsageRecord[] {
  const cost = typeOf(record) === 'cost-state' && ownCostOf(record);
  if (cost) return [{ cost }];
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

  const { id, model, usage } = row.message;
  if (!id || !usage) return [];
  const cacheWriteHour = Math.min(
    usage.cache_creation?.ephemeral_1h_input_tokens ?? 0,
    usage.cache_creation_input_tokens,
  );
  const kinds = {
    input: usage.input_tokens,
    cacheRead: usage.cache_read_input_tokens,
    cacheWrite: usage.cache_creation_input_tokens - cacheWriteHour,
    cacheWriteHour,
    output: usage.output_tokens,
  };
  return [
    { response: id, at, session: row.sessionId, cwd: row.cwd, model: model && plainModel(model), kinds },
  ];
}

export const claudeUsage: UsageFormat = {
  markers: ['"usage"', '"quotaLimits"', '"cost-state"'],
  meter: () => meter,
};
