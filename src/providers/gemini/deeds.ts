import type { Deed, RunStatus } from '../../core/digest';
import { changeTo, hunksIn, pullRequestIn } from '../deeds';
import type { DeedFormat } from '../jsonl/format';
import { asFields, asText } from '../parsing';
import { isOver, message, SHELL, TOOLS, type ToolCall } from './records';

function statusOf(status: string | undefined, output: string): RunStatus {
  if (status === 'cancelled') return /User denied|did not allow/i.test(output) ? 'declined' : 'unknown';
  // Only a failure's code is given.
  if (status === 'error' || /(\\n|")(Exit Code: -?[1-9]|Signal: \w)/.test(output)) return 'failed';
  return /running in background|moved to background/.test(output) ? 'unknown' : 'passed';
}

function deedsOf(call: ToolCall, session: string): Deed[] {
  const { id, name, status, agentId } = call;
  const [args, shown] = [asFields(call.args), asFields(call.resultDisplay)];
  if (TOOLS.get(name) === 'delegate')
    return [
      {
        type: 'delegated',
        id,
        name: asText(args.agent_name) ?? 'A subagent',
        log: agentId && `${session}/${agentId}`,
      },
    ];
  const [command, diff] = [name === SHELL && asText(args.command), asText(shown.fileDiff)];
  if (!command)
    return status === 'success' && diff
      ? changeTo(asText(shown.filePath ?? args.file_path), hunksIn(diff))
      : [];
  if (!isOver(call)) return [{ type: 'ran', id, command }];
  const output = JSON.stringify(call.result ?? '');
  return [
    { type: 'ran-out', id, command, status: statusOf(status, output) },
    ...pullRequestIn(command, output),
  ];
}

export const geminiDeeds: DeedFormat = {
  changeMarkers: ['"fileDiff"'],
  reader(first) {
    const session = asText(asFields(first).sessionId) ?? '';
    // A reply is written again with each call's result.
    const told = new Set<string>();
    return (record) =>
      (message.safeParse(record).data?.toolCalls ?? []).flatMap((call) => {
        if (told.has(call.id)) return [];
        if (isOver(call)) told.add(call.id);
        return deedsOf(call, session);
      });
  },
};
