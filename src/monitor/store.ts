import fs from 'node:fs';
import path from 'node:path';
import * as z from 'zod';
import { liveRecord } from '../core/reminders';
import { messageOf } from '../core/text';
import type { Memory } from '../core/world';
import { parseJson } from '../providers/parsing';
import { unlessMissing } from '../system/files';
import { decodeText } from '../system/json-file';
import { removeUnfinishedWrites, writePrivateFile } from '../system/private-files';
import { memoryFrom, STORE_VERSION, storedForm } from './store-format';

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

  /** `undefined` if there is none, or none that is JSON. */
  load(now: number): Memory | undefined {
    if (this.writable) removeUnfinishedWrites(this.folder);
    const bytes = unlessMissing(() => fs.readFileSync(this.file));
    if (!bytes) return undefined;
    const content = z
      .looseObject({ version: z.number().catch(1) })
      .safeParse(parseJson(decodeText(bytes))).data;
    if (!content) {
      if (this.writable) fs.renameSync(this.file, path.join(this.folder, `${DAMAGED_PREFIX}${now}.json`));
      else this.fault = 'it is damaged, and will be set aside when a monitor starts';
      return undefined;
    }
    if (content.version > STORE_VERSION)
      throw new Error(
        `${this.file} is from a newer Turnlight (format ${content.version}, not ${STORE_VERSION}); update Turnlight`,
      );
    return memoryFrom(content, content.version, Math.min(fs.statSync(this.file).mtimeMs, now));
  }

  /** Cheap when nothing has changed. A failure is remembered, and the next call tries again. */
  save(memory: Memory): void {
    if (!this.writable || memory === this.saved) return;
    try {
      // Every alert waits for this, and a busy disk can take a second to say that it is flushed.
      writePrivateFile(this.file, JSON.stringify(storedForm(memory)), { awaitDisk: false });
      this.saved = memory;
      this.fault = undefined;
    } catch (error) {
      this.fault = `it cannot be saved: ${messageOf(error)}`;
    }
  }
}

/** A store that was begun anew, after the data folder was deleted, adds only its acknowledgements and marks to what we knew. */
export function restored(stored: Memory | undefined, known: Memory | undefined): Memory | undefined {
  if (!stored || !known || stored.firstLaunchAt <= known.firstLaunchAt) return stored ?? known;
  const reminders = { ...known.reminders };
  for (const [key, records] of Object.entries(stored.reminders))
    if (liveRecord(records)?.seen) reminders[key] = records;
  const marks = Object.entries(stored.marks).map(
    ([key, each]) => [key, { ...known.marks[key], ...each }] as const,
  );
  return { ...known, reminders, marks: { ...known.marks, ...Object.fromEntries(marks) } };
}
