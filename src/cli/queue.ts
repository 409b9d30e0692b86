import { oneLine } from '../core/text';
import { withRequests } from '../feed/brief';
import { queueOutlook } from '../presentation/wording';
import type { System } from '../system/system';
import { paint, print, printJson } from './terminal';

export async function queue(
  system: System,
  target: string,
  words: string[],
  { json, clear }: { json?: boolean; clear?: boolean },
): Promise<void> {
  const adding = words.length > 0 ? { add: words.join(' '), automatic: true } : undefined;
  const changes = adding !== undefined || clear;
  const { session, ...view } = await withRequests(system, async (request) => {
    const found = await (changes
      ? request('changeQueue', { target, clear, ...adding })
      : request('queue', { target }));
    const obstacle = found.attended ? await request('obstacle', { target }) : null;
    return { ...found, obstacle, session: await request('session', { target }) };
  });
  if (json) return printJson({ version: 1, ...view });
  const rows = view.messages.flatMap(({ text, sent, problem }, index) => {
    const remark = problem ?? (sent && 'On its way.');
    return [`${index + 1}. ${oneLine(text, 100)}`, ...(remark ? [paint('amber', `   ${remark}`)] : [])];
  });
  print(...rows, rows.length > 0 ? queueOutlook(view, session, view.obstacle) : 'The queue is empty.');
}
