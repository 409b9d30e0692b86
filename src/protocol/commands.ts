import * as z from 'zod';
import { MODES } from '../core/approval-mode';
import type { Finding } from '../core/finding';
import type { SessionLocation } from '../core/location';
import type { Explanation, HookStatus, QueueView } from './reports';
import type { SettingsView } from './settings';
import type { Reminder, RequestView, SessionView, Snapshot } from './snapshot';

/** A session's or a reminder's id, or a unique prefix of one. */
const target = z.string().min(1).max(300);
const nothing = z.object({});

/** What can be asked of the monitor, from the command line and the panel alike. */
export const COMMANDS = {
  snapshot: z.object({ countUsage: z.boolean().optional() }),
  acknowledge: z.object({ target }),
  acknowledgeAll: nothing,
  explain: z.object({ target }),
  locate: z.object({ target }),
  arrived: z.object({ key: target, reminder: target.nullable(), pick: z.number().optional() }),
  snooze: z.object({ target, ms: z.number().min(0) }),
  mark: z.object({
    target,
    /** Empty for the CLI's own title. */
    name: z.string().max(1000).optional(),
    pinned: z.boolean().optional(),
    muted: z.boolean().optional(),
    archived: z.boolean().optional(),
    mode: z.enum(MODES).optional(),
  }),
  session: z.object({ target }),
  /** Here the target may also be a request's id. */
  decide: z.object({ target, answer: z.enum(['allow', 'deny']), askedAt: z.number().optional() }),
  queue: z.object({ target }),
  changeQueue: z.object({
    target,
    add: z.string().optional(),
    replace: z.object({ id: z.string(), text: z.string() }).optional(),
    move: z.object({ id: z.string(), to: z.number().int().min(0) }).optional(),
    remove: z.string().optional(),
    clear: z.boolean().optional(),
    automatic: z.boolean().optional(),
  }),
  obstacle: z.object({ target }),
  sendNow: z.object({ target, id: z.string() }),
  muteProject: z.object({ target, muted: z.boolean() }),
  settings: nothing,
  changeSettings: z.record(z.string(), z.json()),
  doctor: nothing,
  bugReport: nothing,
  hookStatus: nothing,
  versions: nothing,
} as const;

export interface Results {
  snapshot: Snapshot;
  acknowledge: Reminder[];
  acknowledgeAll: Reminder[];
  explain: Explanation;
  locate: { where: SessionLocation; key: string; reminder: string | null };
  arrived: null;
  snooze: SessionView;
  mark: SessionView;
  session: SessionView;
  decide: RequestView;
  queue: QueueView;
  changeQueue: QueueView;
  obstacle: string | null;
  sendNow: QueueView;
  muteProject: SessionView;
  settings: SettingsView;
  changeSettings: SettingsView;
  doctor: Finding[];
  bugReport: object;
  hookStatus: HookStatus[];
  /** The CLI version of each root's latest session. */
  versions: Partial<Record<string, string>>;
}

export type CommandName = keyof typeof COMMANDS;
export type Arguments<Name extends CommandName> = z.infer<(typeof COMMANDS)[Name]>;
export type Request = <Name extends CommandName>(name: Name, args: Arguments<Name>) => Promise<Results[Name]>;

/** Validates a request from outside of the process against a table of schemas. */
export function checked<Table extends Record<string, z.ZodType>>(
  table: Table,
  name: unknown,
  args: unknown,
): { name: keyof Table; args: never } {
  const schema = typeof name === 'string' && Object.hasOwn(table, name) ? table[name] : undefined;
  if (!schema)
    throw new Error(`the running Turnlight does not know the request ${JSON.stringify(name)}; restart it`);
  const result = schema.safeParse(args);
  if (!result.success)
    throw new Error(`bad request "${String(name)}": ${result.error.issues[0]?.message ?? ''}`);
  return { name: name as keyof Table, args: result.data as never };
}
