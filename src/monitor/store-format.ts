import * as z from 'zod';
import { reminderId } from '../core/reminders';
import { STATES } from '../core/states';
import type { Marks, Memory } from '../core/world';
import { maybe, maybeFlag, maybeNumber, maybeText } from '../providers/parsing';
import { randomId } from '../system/random-id';
import type { MarksFormat, StoredFields } from './stored-marks';

export const STORE_VERSION = 3;

const fields = z.looseObject({});

function recordsOf<T>(given: unknown, read: (value: unknown) => T | undefined): Record<string, T> {
  const entries = Object.entries(fields.safeParse(given).data ?? {}).map(
    ([key, value]) => [key, read(value)] as const,
  );
  return Object.fromEntries(entries.filter((entry): entry is [string, T] => entry[1] !== undefined));
}

const ownMarks = z.object({
  name: maybeText,
  pinned: maybeFlag,
  muted: maybeFlag,
  snoozedUntil: maybeNumber,
  snoozedReminder: maybeText,
  jumpedAt: maybeNumber,
  lookedAt: maybeNumber,
  archivedAtTurn: maybeText,
  openAtTurn: maybeText,
  goneSince: maybeNumber,
});

/**
 * Reads the store's content. Each bad value is replaced on its own, by a default that repeats no alert and
 * sends no message.
 */
export function memoryFrom(
  content: StoredFields,
  version: number,
  savedAt: number,
  features: readonly MarksFormat[],
): Memory {
  const time = z.number().catch(savedAt);
  const reminder = maybe(
    z.object({
      id: z.string().catch(() => reminderId(randomId(4))),
      state: z.enum(STATES).catch('finished'),
      turn: z.string().nullable().catch(null),
      at: time,
      anchor: z.string().catch(''),
      stamps: z
        .unknown()
        .transform((stamps) => recordsOf(stamps, (stamp) => maybeNumber.parse(stamp)))
        .catch({}),
      live: z.boolean().catch(true),
      seen: z.boolean().catch(false),
      delivery: z.enum(['pending', 'away', 'done']).catch('done'),
      standsSince: time,
      follows: maybeFlag,
    }),
  );
  const marks = features.reduce<z.ZodObject>((all, { shape }) => all.extend(shape), ownMarks);
  const migrations = features
    .flatMap((feature) => feature.migrations)
    .filter(({ from }) => from >= version)
    .sort((a, b) => a.from - b.from);
  function readMarks(stored: unknown): Marks | undefined {
    const record = fields.safeParse(stored).data;
    return (
      record && marks.safeParse(migrations.reduce((old, step) => step.migrate(old, savedAt), record)).data
    );
  }
  const section = <T>(name: string, schema: z.ZodType<T>): Record<string, T> =>
    recordsOf(content[name], (record) => schema.safeParse(record).data);
  return {
    firstLaunchAt: time.parse(content.firstLaunchAt),
    reminders: section('occasions', z.object({ wait: reminder, end: reminder })),
    marks: recordsOf(content.marks, readMarks),
    announced: section('announced', z.object({ at: time, resetsAt: maybeNumber })),
  };
}

/** In the file, reminders have the name `occasions`. */
export function storedForm({ reminders: occasions, ...rest }: Memory): object {
  return { version: STORE_VERSION, ...rest, occasions };
}
