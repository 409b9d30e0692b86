import * as z from 'zod';
import type { Access } from '../../core/approval-mode';
import { hookPayload, type ApprovalFormat, type RequestPart } from '../hook-format';
import { maybeText } from '../parsing';
import { describeCall } from './calls';

const request = hookPayload.extend({
  hook_event_name: z.literal('PermissionRequest'),
  tool_name: z.string(),
  tool_input: z.record(z.string(), z.unknown()),
  cwd: maybeText,
});

/** Each with every field that we know it to have. Grep and Glob reach files that their path does not name. */
const FILE_TOOLS = new Map<string, { kind: Access['kind']; fields: string[] }>([
  ['Read', { kind: 'read', fields: ['file_path', 'offset', 'limit', 'pages'] }],
  ['Write', { kind: 'edit', fields: ['file_path', 'content'] }],
  ['Edit', { kind: 'edit', fields: ['file_path', 'old_string', 'new_string', 'replace_all'] }],
  ['MultiEdit', { kind: 'edit', fields: ['file_path', 'edits'] }],
  [
    'NotebookEdit',
    { kind: 'edit', fields: ['notebook_path', 'cell_id', 'new_source', 'cell_type', 'edit_mode'] },
  ],
]);

const CHANGES = new Map<string, RequestPart['change']>([
  ['old_string', 'removed'],
  ['new_string', 'added'],
  ['new_source', 'added'],
  ['content', 'added'],
]);

function accessOf(tool: string, input: Record<string, unknown>): Access | undefined {
  const known = FILE_TOOLS.get(tool);
  const path = input[known?.fields[0] ?? ''];
  const understood = known && Object.keys(input).every((field) => known.fields.includes(field));
  return understood && typeof path === 'string' ? { kind: known.kind, path } : undefined;
}

function reply(decision: object): string {
  return JSON.stringify({ hookSpecificOutput: { hookEventName: 'PermissionRequest', decision } });
}

export const claudeApprovals: ApprovalFormat = {
  event: 'PermissionRequest',
  replies: {
    allow: reply({ behavior: 'allow' }),
    deny: reply({ behavior: 'deny', message: 'The user did not allow this.' }),
  },

  decode(payload) {
    const { data } = request.safeParse(payload);
    const call = data && describeCall(data.tool_name, data.tool_input);
    // A question or a plan wants more than a yes or a no.
    if (!call || call.question) return undefined;
    const { tool_name: tool, tool_input: input } = data;
    const parts = Object.entries(input).map(([name, value]) => ({
      name,
      text: typeof value === 'string' ? value : JSON.stringify(value, null, 2),
      change: FILE_TOOLS.has(tool) ? CHANGES.get(name) : undefined,
    }));
    return {
      session: data.session_id,
      agent: data.agent_id,
      folder: data.cwd,
      call,
      parts,
      access: accessOf(tool, input),
    };
  },
};
