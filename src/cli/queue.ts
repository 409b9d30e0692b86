import { oneLine } from '../core/text';
import { withRequests } from '../feed/brief';
import type { QueueView } from '../protocol/reports';
import type { System } from '../system/system';
import { paint, print, printJson } from './terminal';

function outlook({
  messages,
  automatic,
  attended,
  obstacle,
}: QueueView & { obstacle: string | null }): string {
  if (messages.length === 0) return 'The queue is empty.';
  if (obstacle) return `${obstacle} Copy the text, and go there with "turnlight jump".`;
  if (!automatic)
    return 'Automatic delivery is off. It needs a session whose process is known to be running.';
  if (messages.some(({ sent, problem }) => sent && problem))
    return 'Nothing more goes until you remove the unconfirmed message.';
  return attended
    ? 'One goes after each turn that finishes normally.'
    : 'Nothing goes until the app or "turnlight watch" runs.';
}

export async function queue(
  system: System,
  target: string,
  words: string[],
  { json, clear }: { json?: boolean; clear?: boolean },
): Promise<void> {
  const adding = words.length > 0 ? { add: words.join(' '), automatic: true } : undefined;
  const changes = adding !== undefined || clear;
  const view = await withRequests(system, async (request) => {
    const found = await (changes
      ? request('changeQueue', { target, clear, ...adding })
      : request('queue', { target }));
    return { ...found, obstacle: found.attended ? await request('obstacle', { target }) : null };
  });
  if (json) return printJson({ version: 1, ...view });
  const rows = view.messages.flatMap(({ text, sent, problem }, index) => {
    const remark = problem ?? (sent && 'On its way.');
    return [`${index + 1}. ${oneLine(text, 100)}`, ...(remark ? [paint('amber', `   ${remark}`)] : [])];
  });
  print(...rows, outlook(view));
}
