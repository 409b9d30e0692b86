import type { UsageFormat } from '../jsonl/format';
import { asCount, asFields, asText, timeOf } from '../parsing';

const RECORD = 'session.usage_record';

export const copilotUsage: UsageFormat = {
  markers: [`"${RECORD}"`],
  meter(session, first) {
    const cwd = asText(asFields(asFields(asFields(first).data).context).cwd);
    return (record) => {
      const { type, id, timestamp, data } = asFields(record);
      const [response, at, usage] = [asText(id), timeOf(asText(timestamp)), asFields(asFields(data).usage)];
      if (type !== RECORD || !response || !at) return [];
      const [cacheRead, cacheWrite] = [asCount(usage.cacheReadTokens), asCount(usage.cacheWriteTokens)];
      const kinds = {
        // Its count is of all kinds of input (github/copilot-sdk#1160).
        input: Math.max(0, asCount(usage.inputTokens) - cacheRead - cacheWrite),
        cacheRead,
        cacheWrite,
        cacheWriteHour: 0,
        output: asCount(usage.outputTokens),
      };
      return [{ response, at, kinds, model: asText(usage.model), session, cwd }];
    };
  },
};
