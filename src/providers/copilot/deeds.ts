import type { Deed } from '../../core/digest';
import { changeTo, hunksIn, pullRequestIn } from '../deeds';
import type { DeedFormat } from '../jsonl/format';
import { asFields, asText } from '../parsing';
import { event, TOOLS, type EventData } from './records';

interface Started {
  command?: string;
  edits?: boolean;
  path?: string;
}

/** A result shows its edits as git would, with the files' full paths behind `a` and `b`. */
function changesIn(diff: string, path: string | undefined): Deed[] {
  const sections = diff.split(/^(?=diff --git )/m).filter((section) => /^@@/m.test(section));
  return sections.flatMap((section) => {
    const named = [...section.matchAll(/^(?:--- a|\+\+\+ b)(.+?)\r?$/gm)]
      .slice(0, 2)
      .findLast(([, name]) => name !== '/dev/null')?.[1];
    return changeTo((sections.length === 1 ? path : undefined) ?? named, hunksIn(section));
  });
}

function completed(id: string, call: Started, { success, shellExecution, result }: EventData): Deed[] {
  if (call.edits) return success ? changesIn(result?.detailedContent ?? '', call.path) : [];
  if (call.command === undefined) return [];
  const code = shellExecution?.exitCode;
  const status = success === false || code ? 'failed' : code === 0 ? 'passed' : 'unknown';
  return [{ type: 'ran-out', id, status }, ...pullRequestIn(call.command, result?.content)];
}

export const copilotDeeds: DeedFormat = {
  // Subagents have no logs of their own.
  changeMarkers: [],
  reader() {
    const started = new Map<string, Started>();
    return (record) => {
      const { type, agentId, data } = event.safeParse(record).data ?? {};
      const id = data?.toolCallId;
      if (!id) return [];
      if (type === 'subagent.started')
        return [{ type: 'delegated', id, name: data.agentDisplayName ?? 'A subagent' }];
      if (type === 'permission.completed')
        return data.result?.kind?.startsWith('approved') ? [] : [{ type: 'ran-out', id, status: 'declined' }];
      if (type === 'tool.execution_complete') return completed(id, started.get(id) ?? {}, data);
      if (type !== 'tool.execution_start') return [];
      const [kind, input] = [TOOLS.get(data.toolName ?? ''), asFields(data.arguments)];
      const command = kind === 'run' && !agentId ? asText(input.command) : undefined;
      started.set(id, {
        command,
        edits: kind === 'edit' && input.command !== 'view',
        path: asText(input.path),
      });
      return command ? [{ type: 'ran', id, command }] : [];
    };
  },
};
