import type { Line } from '../../system/lines';

export const UNREADABLE = Symbol('unreadable');

/** The line's record; `undefined` if it is blank. */
export function parseLine({ bytes, oversized }: Line): unknown {
  if (oversized) return UNREADABLE;
  // A crash can leave a run of zero bytes before the next record. `trim` also drops a byte order mark.
  let start = 0;
  while (bytes[start] === 0) start += 1;
  const text = bytes.toString('utf8', start).trim();
  if (text === '') return start === 0 ? undefined : UNREADABLE;
  if (!text.startsWith('{') || !text.endsWith('}')) return UNREADABLE;
  try {
    return JSON.parse(text);
  } catch {
    return UNREADABLE;
  }
}
