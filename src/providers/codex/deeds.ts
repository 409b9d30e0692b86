import * as z from 'zod';
import { fileChange, wholeFile, type Deed, type RunStatus } from '../../core/digest';
import { hunksIn, pullRequestIn } from '../deeds';
import type { DeedFormat } from '../jsonl/format';
import { maybe, maybeFlag, maybeNumber, maybeText, typeOf } from '../parsing';
import { describeCall, PATCH } from './calls';
import { CopiedHistory } from './copied-history';
import { envelope, metaOf, responseItem, type ResponseItem } from './records';

const change = z.object({
  type: maybeText,
  content: maybeText,
  unified_diff: maybeText,
  move_path: maybeText,
});

/** Newer versions write it as an item, and some older ones as an event of its own. */
const report = z.object({
  type: z.string(),
  id: maybeText,
  call_id: maybeText,
  status: maybeText,
  success: maybeFlag,
  command: maybe(z.array(z.string())),
  exit_code: maybeNumber,
  aggregated_output: maybeText,
  changes: maybe(z.record(z.string(), change)),
  kind: maybeText,
  agent_path: maybeText,
  agent_thread_id: maybeText,
});
const reportEvent = z.union([z.object({ item: report }).transform(({ item }) => item), report]);

const EXIT_CODE = /^(?:Exit code: |Process exited with code )(-?\d+)|(?<!\\)"exit_code":\s*(-?\d+)/m;

function hunksOf({ type, content = '', unified_diff: diff }: z.infer<typeof change>): string[] {
  return diff === undefined ? wholeFile(type === 'delete' ? '-' : '+', content) : hunksIn(diff);
}

/** Where nothing reports a patch, its own text has to. */
function changesInPatch(patch: string): Deed[] {
  return patch
    .split(/^\*\*\* (?:Add|Update|Delete) File: /m)
    .slice(1)
    .map((section) => {
      const [path = '', ...lines] = section.split(/\r?\n/);
      return {
        type: 'changed',
        file: fileChange(path, [
          '@@',
          ...lines.filter((line) => line && line !== '@@' && !line.startsWith('***')),
        ]),
      };
    });
}

class Deeds {
  /** Calls whose result has not been told yet. */
  private readonly open = new Map<string, { command?: string; patch?: string }>();

  reported(given: z.infer<typeof report>): Deed[] {
    const {
      id = given.call_id ?? '',
      status,
      exit_code: code,
      command: words,
      changes,
      agent_thread_id: log,
    } = given;
    if (given.type === 'SubAgentActivity')
      return given.kind === 'started' && log
        ? [{ type: 'delegated', id: log, log, name: given.agent_path?.split('/').at(-1) ?? 'A subagent' }]
        : [];
    if (!['CommandExecution', 'FileChange', 'exec_command_end', 'patch_apply_end'].includes(given.type))
      return [];
    this.open.delete(id);
    const failed = status === 'failed' || given.success === false || (code ?? 0) !== 0;
    const outcome: RunStatus = status === 'declined' ? status : failed ? 'failed' : 'passed';
    if (changes)
      return Object.entries(outcome === 'passed' ? changes : {}).map(([path, each]) => ({
        type: 'changed',
        file: fileChange(each.move_path ?? path, hunksOf(each)),
      }));
    const command = /^(-l?c|-Command|\/c)$/i.test(words?.at(-2) ?? '') ? words?.at(-1) : words?.join(' ');
    return [
      { type: 'ran-out', id, command, status: outcome },
      ...pullRequestIn(command, given.aggregated_output),
    ];
  }

  responded({
    type,
    name = type,
    call_id: id,
    arguments: args,
    input = args ?? '',
    output = '',
  }: ResponseItem): Deed[] {
    if (!id) return [];
    if (type.endsWith('_call')) {
      const { action, summary: command } = describeCall(name, input);
      // A script's own ending says nothing of the commands in it.
      if (name !== 'exec') this.open.set(id, name === PATCH ? { patch: input } : { command });
      return action === 'run' ? [{ type: 'ran', id, command }] : [];
    }
    const call = this.open.get(id);
    this.open.delete(id);
    if (call?.patch) return output.includes('Success.') ? changesInPatch(call.patch) : [];
    const [matched, plain, code = plain] = EXIT_CODE.exec(output) ?? [];
    if (!call || !matched)
      return call && /rejected by user/.test(output) ? [{ type: 'ran-out', id, status: 'declined' }] : [];
    return [
      { type: 'ran-out', id, status: code === '0' ? 'passed' : 'failed' },
      ...pullRequestIn(call.command, output),
    ];
  }
}

export const codexDeeds: DeedFormat = {
  // A turn's start tells where a subagent's copy of its parent ends.
  changeMarkers: ['"changes"', '"task_started"'],
  reader(first) {
    const [copies, deeds] = [new CopiedHistory(metaOf(first)), new Deeds()];
    return (record) => {
      const line = envelope.safeParse(record).data ?? { type: 'response_item', payload: record };
      if (copies.includes(line) || !typeOf(line.payload)) return [];
      const item = line.type === 'response_item' && responseItem.safeParse(line.payload).data;
      if (item) return deeds.responded(item);
      const given = line.type === 'event_msg' && reportEvent.safeParse(line.payload).data;
      return given ? deeds.reported(given) : [];
    };
  },
};
