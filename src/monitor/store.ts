import fs from 'node:fs';
import path from 'node:path';
import * as z from 'zod';
import { MODES } from '../core/approval-mode';
import { STATES } from '../core/states';
import { messageOf } from '../core/text';
import { emptyMemory, type Memory } from '../core/world';
import { parseJson } from '../providers/parsing';
import { unlessMissing } from '../system/files';
import { removeUnfinishedWrites, writePrivateFile } from '../system/private-files';

const VERSION = 1;

const record = z.object({
  id: z.string(),
  state: z.enum(STATES),
  turn: z.string().nullable(),
  at: z.number(),
  anchor: z.string(),
  stamps: z.record(z.string(), z.number()),
  live: z.boolean(),
  seen: z.boolean(),
  delivery: z.enum(['pending', 'away', 'done']),
  standsSince: z.number(),
});

const queue = z.object({
  messages: z.array(
    z.object({
      id: z.string(),
      text: z.string(),
      sent: z.object({ at: z.number(), afterTurn: z.string().nullable() }).optional(),
      problem: z.string().optional(),
    }),
  ),
  automaticFor: z.number().optional(),
});

const marks = z.object({
  name: z.string().optional(),
  pinned: z.boolean().optional(),
  muted: z.boolean().optional(),
  snoozedUntil: z.number().optional(),
  archivedAtTurn: z.string().optional(),
  mode: z.enum(MODES).optional(),
  queue: queue.optional(),
});

const stored = z.object({
  firstLaunchAt: z.number(),
  occasions: z.record(z.string(), z.object({ wait: record.optional(), end: record.optional() })),
  marks: z.record(z.string(), marks),
  announced: z.record(z.string(), z.object({ at: z.number(), resetsAt: z.number().optional() })),
});

export const DAMAGED_PREFIX = 'state.damaged-';

/** `state.json`: acknowledgements, delivered alerts, marks and queues. Only the owner writes it. */
export class Store {
  /** Why it could not be read or saved, until it can be again. */
  fault?: string;
  readonly file: string;
  private saved?: Memory;

  constructor(
    private readonly folder: string,
    private readonly writable: boolean,
  ) {
    this.file = path.join(folder, 'state.json');
  }

  load(now: number): Memory {
    if (this.writable) removeUnfinishedWrites(this.folder);
    const text = unlessMissing(() => fs.readFileSync(this.file, 'utf8'));
    if (text === undefined) return emptyMemory(now);
    const content = parseJson(text.trim());
    const version = z.object({ version: z.number() }).safeParse(content).data?.version;
    if (version !== undefined && version > VERSION) {
      throw new Error(
        `${this.file} is from a newer Turnlight (format ${version}, not ${VERSION}); update Turnlight`,
      );
    }
    const { occasions, ...rest } = (version === VERSION && stored.safeParse(content).data) || {};
    if (occasions) return (this.saved = { ...(rest as Memory), reminders: occasions });

    if (this.writable) fs.renameSync(this.file, path.join(this.folder, `${DAMAGED_PREFIX}${now}.json`));
    else this.fault = 'it is damaged, and will be set aside when a monitor starts';
    return emptyMemory(now);
  }

  /** Cheap when nothing has changed. A failure is remembered, and the next call tries again. */
  save(memory: Memory): void {
    if (!this.writable || memory === this.saved) return;
    try {
      writePrivateFile(
        this.file,
        JSON.stringify({ version: VERSION, ...memory, reminders: undefined, occasions: memory.reminders }),
      );
      this.saved = memory;
      this.fault = undefined;
    } catch (error) {
      this.fault = `it cannot be saved: ${messageOf(error)}`;
    }
  }
}
