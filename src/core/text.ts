import { DAY, HOUR, MINUTE, SECOND } from './time-rules';

/* eslint-disable no-control-regex -- removing control characters is the point */
const COLOUR_CODES = /\u001b\[[0-9;]*m/g;
// Directional overrides and isolates can make a command read as something else.
const CONTROLS = /[\u0000-\u0008\u000b-\u001f\u007f-\u009f\u2028\u2029\u202a-\u202e\u2066-\u2069]/g;
/* eslint-enable no-control-regex */

/** Untrusted text, cut to length and safe to print. Line breaks stay. */
export function excerpt(text: string, most: number): string {
  const clean = text
    .slice(0, most * 4)
    .replace(COLOUR_CODES, '')
    .replaceAll('\r\n', '\n')
    .replace(CONTROLS, ' ')
    .trim();
  const cut = clean.length > most || text.length > most * 4;
  const kept = cut
    ? `${clean
        .slice(0, most - 1)
        .replace(/[\ud800-\udbff]$/, '')
        .trimEnd()}…`
    : clean;
  // A slice keeps its whole source in memory, and a round trip through JSON does not.
  return JSON.parse(JSON.stringify(kept)) as string;
}

export function oneLine(text: string, most: number): string {
  return excerpt(text.slice(0, most * 4).replace(/\s+/g, ' '), most);
}

/** Whole, and with every character that could hide or reorder others spelled out. For what the user decides on. */
export function revealed(text: string): string {
  return text.replace(
    /(?![\n\t])[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu,
    (each) => `\\u{${each.codePointAt(0)?.toString(16) ?? ''}}`,
  );
}

export function duration(ms: number): string {
  if (ms < MINUTE) return `${Math.max(0, Math.floor(ms / SECOND))} s`;
  if (ms < HOUR) return `${Math.floor(ms / MINUTE)} min`;
  if (ms >= DAY) return `${Math.floor(ms / DAY)} d`;
  const minutes = Math.floor((ms % HOUR) / MINUTE);
  return `${Math.floor(ms / HOUR)} h${minutes > 0 && ms < 10 * HOUR ? ` ${minutes} min` : ''}`;
}

export function plural(count: number, one: string, many = `${one}s`): string {
  return `${count} ${count === 1 ? one : many}`;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** "950", "12.4k", "3.1M" */
export function compact(count: number): string {
  const [size, unit] =
    count >= 999.5e6 ? [1e9, 'B'] : count >= 999.5e3 ? [1e6, 'M'] : count >= 1000 ? [1e3, 'k'] : [1, ''];
  return `${Number((count / size).toFixed(count / size < 100 ? 1 : 0))}${unit}`;
}
