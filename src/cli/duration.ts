import { DAY, HOUR, MINUTE, SECOND } from '../core/time-rules';

const UNITS: Partial<Record<string, number>> = { s: SECOND, m: MINUTE, h: HOUR, d: DAY };
const PART = /(\d+(?:\.\d+)?)\s*(s(?:ec)?|m(?:in)?|h|d)/g;

/** "90s", "15m", "1h30m". "off" is none. */
export function parseDuration(text: string): number {
  if (text === 'off') return 0;
  const total = [...text.matchAll(PART)].reduce(
    (sum, [, count, unit = '']) => sum + Number(count) * (UNITS[unit.charAt(0)] ?? 0),
    0,
  );
  if (text === '' || text.replace(PART, '').trim() || total > 365 * DAY) {
    throw new Error(`${JSON.stringify(text)} is not a length of time; try 90s, 15m or 1h30m`);
  }
  return total;
}
