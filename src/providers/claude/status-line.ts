import * as z from 'zod';
import type { StatusLineFormat } from '../hook-format';
import { maybe, maybeNumber, parseJson, safeId } from '../parsing';
import { WINDOWS } from './usage';

const payload = z.object({
  session_id: safeId,
  cost: maybe(z.object({ total_cost_usd: z.number().nonnegative() })),
  context_window: maybe(z.object({ context_window_size: z.number().positive() })),
  rate_limits: z
    .record(z.string(), maybe(z.object({ used_percentage: z.number(), resets_at: maybeNumber })))
    .catch({}),
});

export const claudeStatusLine: StatusLineFormat = {
  key: 'statusLine',
  decode(text) {
    const given = payload.safeParse(parseJson(text)).data;
    if (!given) return undefined;
    const windows = Object.entries(given.rate_limits).flatMap(([kind, window]) =>
      window && Object.hasOwn(WINDOWS, kind)
        ? {
            ...WINDOWS[kind],
            usedPercent: window.used_percentage,
            resetsAt: window.resets_at && window.resets_at * 1000,
          }
        : [],
    );
    return {
      session: given.session_id,
      costUsd: given.cost?.total_cost_usd,
      contextWindow: given.context_window?.context_window_size,
      windows,
    };
  },
};
