import * as z from 'zod';
import type { Access } from '../core/approval-mode';
import { MAIN, type Call, type HookReport } from '../core/evidence';
import { maybe, maybeText, safeId } from './parsing';

export interface HookEvent {
  name: string;
  /** The CLI does not wait for it. */
  async?: boolean;
}

export interface HookMessage {
  session: string;
  thread: string;
  /** The session's log, where the payload names it. */
  logPath?: string;
  report?: Omit<HookReport, 'at'>;
}

export interface RequestPart {
  name: string;
  text: string;
  change?: 'added' | 'removed';
}

export interface PermissionRequest {
  session: string;
  /** The subagent that asks, if one does. */
  agent?: string;
  folder?: string;
  call: Omit<Call, 'id'>;
  /** Every field of the tool's input. */
  parts: RequestPart[];
  access?: Access;
}

/** For a CLI that keeps its own prompt up while a hook waits. */
export interface ApprovalFormat {
  event: string;
  /** What the hook prints for each decision. */
  replies: Record<'allow' | 'deny', string>;
  /** `undefined` for whatever only the terminal can answer. */
  decode(payload: unknown): PermissionRequest | undefined;
}

export interface HookFormat {
  /** The JSON file in the root whose `hooks` key holds them. */
  file: string;
  /** Asked for its `--version`, where the events depend on that. */
  program?: string;
  /** Only events that merely observe, that come seldom, and that this version knows. */
  events(version: string | undefined): HookEvent[];
  /** The set-up for which they add certainty. */
  helps: string;
  /** What the user must do before installed hooks run. */
  trustStep?: string;
  approvals?: ApprovalFormat;
  decode(payload: unknown): HookMessage | undefined;
}

/** The fields that both CLIs send. */
export const hookPayload = z.object({
  session_id: safeId,
  hook_event_name: z.string(),
  agent_id: maybe(safeId),
  transcript_path: maybeText,
  tool_name: maybeText,
  tool_input: z.unknown().optional(),
  notification_type: maybeText,
  message: maybeText,
});

export type HookPayload = z.infer<typeof hookPayload>;

export function decodeWith(reportOf: (payload: HookPayload) => HookMessage['report']): HookFormat['decode'] {
  return (raw) => {
    const payload = hookPayload.safeParse(raw).data;
    if (!payload) return undefined;
    const { session_id: session, agent_id: thread = MAIN, transcript_path: logPath } = payload;
    return { session, thread, logPath, report: reportOf(payload) };
  };
}
