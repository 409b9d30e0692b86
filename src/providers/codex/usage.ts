import * as z from 'zod';
import { tokensOf, type TokenKinds } from '../../core/usage';
import type { UsageRecord } from '../history';
import type { UsageFormat } from '../jsonl/format';
import { isAtLeast, maybe, maybeText, timeOf, typeOf } from '../parsing';
import { CopiedHistory } from './copied-history';
import { windowsOf } from './failures';
import { envelope, metaOf, rateLimits, turnContext } from './records';

const count = z.number().nonnegative().catch(0);
/** Cached tokens are part of the input, and reasoning is part of the output. */
const usage = z
  .object({
    input_tokens: count,
    cached_input_tokens: count,
    cache_write_input_tokens: count,
    output_tokens: count,
  })
  .transform((given): TokenKinds => {
    const cacheRead = Math.min(given.cached_input_tokens, given.input_tokens);
    const cacheWrite = Math.min(given.cache_write_input_tokens, given.input_tokens - cacheRead);
    return {
      input: given.input_tokens - cacheRead - cacheWrite,
      cacheRead,
      cacheWrite,
      cacheWriteHour: 0,
      output: given.output_tokens,
    };
  });
const usageRecord = z.object({ response_id: z.string(), session_id: maybeText, model: maybeText, usage });
const tokenCount = z.object({
  info: maybe(z.object({ total_token_usage: usage, last_token_usage: usage })),
  rate_limits: maybe(rateLimits),
});

const ALWAYS_HAS_USAGE_RECORDS = '0.177.0';

export const codexUsage: UsageFormat = {
  markers: ['"token_', '"task_started"', '"turn_context"'],

  meter(logId, first) {
    const meta = metaOf(first);
    const copies = new CopiedHistory(meta);
    let hasRecords = isAtLeast(meta.cli_version, ALWAYS_HAS_USAGE_RECORDS);

    const { cwd } = meta;
    let model: string | undefined;

    return (record): UsageRecord[] => {
      const line = envelope.safeParse(record).data;
      const at = timeOf(line?.timestamp);
      if (!line || !at || copies.includes(line)) return [];
      if (line.type === 'turn_context') model = turnContext.safeParse(line.payload).data?.model ?? model;
      if (line.type === 'token_usage_record') {
        const given = usageRecord.safeParse(line.payload).data;
        hasRecords ||= given !== undefined;
        return given
          ? [
              {
                response: given.response_id,
                at,
                session: given.session_id,
                cwd,
                model: given.model ?? model,
                kinds: given.usage,
              },
            ]
          : [];
      }
      if (copies.precedesOwnTurn(line, at) || typeOf(line.payload) !== 'token_count') return [];

      const { info, rate_limits: limits } = tokenCount.parse(line.payload);
      const windows = windowsOf(limits);
      const found: UsageRecord[] = windows.length > 0 ? [{ at, windows }] : [];
      // A count is repeated after an error, so its running total is what names a response.
      if (info && !hasRecords)
        found.push({
          response: `${logId}:${tokensOf(info.total_token_usage).total}`,
          at,
          cwd,
          model,
          kinds: info.last_token_usage,
        });
      return found;
    };
  },
};
