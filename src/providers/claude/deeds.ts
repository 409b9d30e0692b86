import * as z from 'zod';
import { wholeFile, type Deed, type RunStatus } from '../../core/digest';
import { changeTo } from '../deeds';
import type { DeedFormat } from '../jsonl/format';
import { listOf, maybe, maybeFlag, maybeNumber, maybeText } from '../parsing';

const block = z.object({
  id: maybeText,
  name: maybeText,
  input: maybe(z.object({ command: maybeText, description: maybeText, subagent_type: maybeText })),
  tool_use_id: maybeText,
  is_error: maybeFlag,
});

const result = z.object({
  type: maybeText,
  filePath: maybeText,
  content: maybeText,
  structuredPatch: maybe(
    listOf(z.object({ oldStart: maybeNumber, newStart: maybeNumber, lines: z.array(z.string()) })),
  ),
  agentId: maybeText,
  backgroundTaskId: maybeText,
});

const row = z.object({
  uuid: maybeText,
  sessionId: maybeText,
  message: maybe(z.object({ content: listOf(block) })),
  // A call that failed has its words here.
  toolUseResult: maybe(z.union([result, z.string()])),
  toolDenialKind: maybeText,
  toolCallEnded: maybeText,
  prUrl: maybeText,
  reason: maybeText,
  content: maybeText,
});
type Row = z.infer<typeof row>;

const SHELLS = ['Bash', 'PowerShell'];
const DELEGATIONS = ['Agent', 'Task'];

function statusOf(
  { toolDenialKind, toolCallEnded, toolUseResult }: Row,
  failed: boolean | undefined,
): RunStatus {
  if (
    toolDenialKind === 'interrupted' ||
    toolCallEnded === 'stopped_during_run' ||
    (typeof toolUseResult === 'object' && toolUseResult.backgroundTaskId)
  )
    return 'unknown';
  if (
    toolDenialKind ??
    (typeof toolUseResult === 'string' && /^User rejected|doesn't want to proceed/.test(toolUseResult))
  )
    return 'declined';
  return failed ? 'failed' : 'passed';
}

function changeIn({ type, filePath, content, structuredPatch }: z.infer<typeof result>): Deed[] {
  if (!structuredPatch && type !== 'create') return [];
  const hunks =
    structuredPatch?.flatMap(({ oldStart = 0, newStart = 0, lines }) => [
      `@@ -${oldStart} +${newStart} @@`,
      ...lines,
    ]) ?? [];
  return changeTo(filePath, type === 'create' && hunks.length === 0 ? wholeFile('+', content ?? '') : hunks);
}

function deedsOf(given: Row): Deed[] {
  if (given.prUrl) return [{ type: 'pull-request', url: given.prUrl }];
  // The CLI's own notices come the same way, in tags.
  if (given.reason === 'absorbed_mid_turn' && given.content && !given.content.startsWith('<'))
    return [{ type: 'steered', text: given.content }];
  const details = typeof given.toolUseResult === 'object' ? given.toolUseResult : {};
  return (given.message?.content ?? []).flatMap(
    ({ id, name = '', input, tool_use_id: call, is_error: failed }): Deed[] => {
      if (id && SHELLS.includes(name) && input?.command) return [{ type: 'ran', id, command: input.command }];
      if (id && DELEGATIONS.includes(name))
        return [{ type: 'delegated', id, name: input?.description ?? input?.subagent_type ?? 'A subagent' }];
      if (!call) return [];
      if (details.agentId)
        return [{ type: 'delegated', id: call, log: `${given.sessionId ?? ''}/agent-${details.agentId}` }];
      return [
        { type: 'ran-out', id: call, status: statusOf(given, failed) },
        ...(failed ? [] : changeIn(details)),
      ];
    },
  );
}

export const claudeDeeds: DeedFormat = {
  changeMarkers: ['"structuredPatch"'],
  reader() {
    // A compaction can append old rows again.
    const seen = new Set<string>();
    return (record) => {
      const given = row.safeParse(record).data;
      if (!given || (given.uuid && seen.has(given.uuid))) return [];
      if (given.uuid) seen.add(given.uuid);
      return deedsOf(given);
    };
  },
};
