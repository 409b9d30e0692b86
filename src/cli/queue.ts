import { keyOf } from '../core/session';
import { oneLine } from '../core/text';
import { withRequests } from '../feed/brief';
import { openPane } from '../jump/paste';
import { queueOutlook } from '../presentation/requests';
import { decodeText } from '../system/json-file';
import type { System } from '../system/system';
import { paint, print, printJson } from './terminal';

/** Far more than a message may have, so that an endless input is refused at once. */
const MOST_INPUT_BYTES = 1024 * 1024;

async function input(): Promise<string> {
  let bytes = Buffer.alloc(0);
  for await (const chunk of process.stdin) {
    bytes = Buffer.concat([bytes, chunk as Buffer]);
    if (bytes.length > MOST_INPUT_BYTES) throw new Error('the message is longer than a megabyte');
  }
  return decodeText(bytes);
}

export async function queue(
  system: System,
  given: string,
  words: string[],
  { json, clear, beside }: { json?: boolean; clear?: boolean; beside?: boolean },
): Promise<void> {
  const text = words.join(' ');
  const adding = words.length > 0 ? { add: text === '-' ? await input() : text, automatic: true } : undefined;
  const changes = adding ?? clear ?? beside;
  const { session, ...view } = await withRequests(
    system,
    async (request) => {
      const target = keyOf(await request('session', { target: given }));
      const found = await (changes
        ? request('changeQueue', { target, clear, beside, ...adding })
        : request('queue', { target }));
      return {
        ...found,
        ...(await request('route', { target })),
        session: await request('session', { target }),
      };
    },
    { openPane: (pid, column) => openPane(pid, column, system) },
  );
  if (json) return printJson({ version: 1, ...view, inTheWay: session.inTheWay });
  const rows = view.messages.flatMap(({ text: message, sent, problem }, index) => {
    const remark = problem ?? (sent && 'On its way.');
    return [`${index + 1}. ${oneLine(message, 100)}`, ...(remark ? [paint('amber', `   ${remark}`)] : [])];
  });
  if (rows.length === 0) return print('The queue is empty.');
  const advice = [view.caveat, session.inTheWay && '--beside lets the queue go on beside it.'];
  print(...rows, queueOutlook(view, session, view), ...advice.flatMap((line) => line ?? []));
}
