import { DAY } from '../../core/time-rules';
import { tokensOf, type TokenKinds } from '../../core/usage';
import type { UsageRecord } from '../history';
import type { UsageFormat } from '../jsonl/format';
import { asCount, asFields, asText, isAtLeast, timeOf } from '../parsing';
import { CopiedHistory } from './copied-history';
import { windowsOf } from './failures';
import { metaOf, rateLimits } from './records';

/** Cached tokens are part of the input, and reasoning is part of the output. */
function kindsOf(usage: unknown): TokenKinds {
  const given = asFields(usage);
  const input = asCount(given.input_tokens);
  const cacheRead = Math.min(asCount(given.cached_input_tokens), input);
  const cacheWrite = Math.min(asCount(given.cache_write_input_tokens), input - cacheRead);
  return {
    input: input - cacheRead - cacheWrite,
    cacheRead,
    cacheWrite,
    cacheWriteHour: 0,
    output: asCount(given.output_tokens),
  };
}

const ALWAYS_HAS_USAGE_RECORDS = '0.177.0';
const LONGEST_WINDOW = 32 * DAY;

export const codexUsage: UsageFormat = {
  markers: ['"token_', '"task_started"', '"turn_context"'],

  meter(logId, first, today) {
    const meta = metaOf(first);
    const copies = new CopiedHistory(meta);
    let hasRecords = isAtLeast(meta.cli_version, ALWAYS_HAS_USAGE_RECORDS);

    const { cwd } = meta;
    let model: string | undefined;

    return (record): UsageRecord[] => {
      const { type, timestamp, ordinal, payload } = asFields(record);
      const line = { ordinal: typeof ordinal === 'number' ? ordinal : undefined, payload };
      const [at, given] = [timeOf(asText(timestamp)), asFields(payload)];
      if (!at || copies.includes(line)) return [];
      if (type === 'turn_context') model = asText(given.model) ?? model;
      if (type === 'token_usage_record') {
        const [response, session] = [asText(given.response_id), asText(given.session_id)];
        if (!response || !given.usage) return [];
        hasRecords = true;
        return [
          { response, at, session, cwd, model: asText(given.model) ?? model, kinds: kindsOf(given.usage) },
        ];
      }
      if (copies.precedesOwnTurn(line, at) || given.type !== 'token_count') return [];

      const windows =
        today - at < LONGEST_WINDOW ? windowsOf(rateLimits.safeParse(given.rate_limits).data) : [];
      const found: UsageRecord[] = windows.length > 0 ? [{ at, windows }] : [];
      const { total_token_usage: total, last_token_usage: last } = asFields(given.info);
      // A count is repeated after an error, so its running total is what names a response.
      if (total && last && !hasRecords)
        found.push({
          response: `${logId}:${tokensOf(kindsOf(total)).total}`,
          at,
          cwd,
          model,
          kinds: kindsOf(last),
        });
      return found;
    };
  },
};
