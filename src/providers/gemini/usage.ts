import type { UsageFormat } from '../jsonl/format';
import { asCount, asFields, asText, timeOf } from '../parsing';
import type { ChatFiles } from './chat-files';

export const geminiUsage = (chats: ChatFiles): UsageFormat => ({
  markers: ['"tokens":{'],
  meter(logId) {
    const cwd = chats.folderOf(logId.split('/', 1)[0] ?? '');
    return (record) => {
      const row = asFields(record);
      const [response, at, tokens] = [asText(row.id), timeOf(asText(row.timestamp)), asFields(row.tokens)];
      if (row.type !== 'gemini' || !row.tokens || !response || !at) return [];
      const cacheRead = asCount(tokens.cached);
      const kinds = {
        // Its count includes what came from the cache, and leaves out what its own tools fetched.
        input: Math.max(0, asCount(tokens.input) - cacheRead) + asCount(tokens.tool),
        cacheRead,
        cacheWrite: 0,
        cacheWriteHour: 0,
        output: asCount(tokens.output) + asCount(tokens.thoughts),
      };
      return [{ response, at, kinds, model: asText(row.model), cwd }];
    };
  },
});
