import { liveOccasion } from './occasions';
import type { Occasions } from './occasions';
import { AGE } from './time-rules';
import type { Memory } from './world';

export function holdsReminder(occasions: Occasions | undefined): boolean {
  return liveOccasion(occasions)?.seen === false;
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
