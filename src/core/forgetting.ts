import { liveOccasion } from './occasions';
import type { Occasions } from './occasions';
import { AGE } from './time-rules';
import type { Memory } from './world';

export function holdsReminder(occasions: Occasions | undefined): boolean {
  return liveOccasion(occasions)?.seen === false;
}

const keptBy = new WeakMap<Memory, ReadonlySet<string>>();

/** The ids of the sessions that hold a reminder or a pin. Asked once for every log on disk, so it is cached. */
export function keptSessions(memory: Memory): ReadonlySet<string> {
  const known = keptBy.get(memory);
  if (known) return known;
  const keys = [
    ...Object.keys(memory.occasions).filter((key) => holdsReminder(memory.occasions[key])),
    ...Object.keys(memory.marks).filter((key) => memory.marks[key]?.pinned),
  ];
  const kept = new Set(keys.map((key) => key.slice(key.indexOf(':') + 1)));
  keptBy.set(memory, kept);
  return kept;
}

/** Drops what can no longer alert. Reminders and the user's marks stay, however old. */
export function forgetOld(memory: Memory, now: number): Memory {
  const matters = (occasions: Occasions): boolean =>
    holdsReminder(occasions) ||
    occasions.wait?.live === true ||
    [occasions.wait, occasions.end].some((occasion) => occasion && now - occasion.at < AGE.remembered);
  return {
    ...memory,
    occasions: Object.fromEntries(Object.entries(memory.occasions).filter(([, each]) => matters(each))),
  };
}
