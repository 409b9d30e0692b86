import type { LogFormat } from './format';
import { headOf, type Line, type LineCursor, type Span } from './lines';
import { isTooLargeToParse } from './oversized';

/** In a file this small, earlier turns are read too, as they may hold its title. */
const SMALL_FILE = 64 * 1024;
/** How far back to look for the last turn's start, and how much news is read before skipping to it. */
export const WINDOW = 2 * 1024 * 1024;
/** No one line uses up the window, so that an image does not hide the prompt before it. */
const HEAVIEST_LINE = 64 * 1024;

export function weightOf({ start, end }: Line): number {
  return Math.min(end - start, HEAVIEST_LINE) + 100;
}

/** So many of the last calls, results and thoughts are read in any case: they date a turn that has not ended. */
const TAIL = 4;

/** How little of a turn that is long over is read: all but its background work, or only its ending. */
export type Skim = 'turn' | 'ending';

/**
 * Goes back to the start of a log's last turn, and picks the lines that can change its state. A call that has its result
 * cannot, so the middle of a long turn is never parsed. `toEnding` stops at a normal ending, where there is one.
 */
export function* backlogOf(
  cursor: LineCursor,
  format: LogFormat,
  size: number,
  { toEnding, skim }: { toEnding: boolean; skim?: Skim },
): Generator<undefined, Span[]> {
  const picked: Span[] = [];
  const unmatched = new Map<string, Span>();
  let [weight, glanced] = [0, 0];
  let [ended, repeats] = [false, false];
  let firstResult: Span | undefined;
  const stopsAt = (line: Line): boolean =>
    (toEnding || size > SMALL_FILE) &&
    !isTooLargeToParse(line) &&
    ((toEnding && format.endsTurn(line.bytes)) || format.beginsTurn(line.bytes));

  for (const line of cursor.backward(size)) {
    if (!line) {
      yield;
      continue;
    }
    const { start, end, bytes } = line;
    const head = headOf(line);
    if (weight > WINDOW) {
      if (format.isBulk(head) || !stopsAt(line)) continue;
      picked.push({ start, end });
      break;
    }
    const glance = line.oversized ? undefined : format.glance(head, bytes);
    if (glance) {
      const isTail = (glanced += 1) <= TAIL && (!ended || glance.kind === 'passing');
      const counts = isTail || (!skim && format.outlasts(bytes));
      const result = glance.kind === 'call' ? unmatched.get(glance.id) : undefined;
      if (result && glance.kind === 'call') unmatched.delete(glance.id);
      if (counts || (glance.kind === 'call' && !result))
        picked.push({ start, end }, ...(result ? [result] : []));
      else if (glance.kind === 'result') unmatched.set(glance.id, (firstResult = { start, end }));
    } else if (!format.isBulk(head)) {
      picked.push({ start, end });
      ended ||= glanced === 0 && format.endsTurn(bytes);
      repeats ||= format.followsRepeats?.(head) ?? false;
      if (!repeats && stopsAt(line)) break;
    }
    if ((weight += weightOf(line)) <= WINDOW || format.onlyPromptsNameTurns) continue;
    // The turn began further back, and a result can name it.
    if (firstResult) picked.push(firstResult);
    break;
  }
  // Their calls may have been picked without being recognised.
  return [...new Set([...picked, ...unmatched.values()])].sort((a, b) => a.start - b.start);
}
