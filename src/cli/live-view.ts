import { SECOND } from '../core/time-rules';
import type { Feed } from '../feed/feed';
import type { Cancel } from '../system/clock';
import type { System } from '../system/system';
import type { Display } from './display';
import { listing } from './listing';
import { paint } from './terminal';

/** The alternate screen, with no cursor and no wrapping, and the way back. */
const ENTER = '\u001b[?1049h\u001b[?25l\u001b[?7l';
const LEAVE = '\u001b[?7h\u001b[?25h\u001b[?1049l';
const HOME = '\u001b[H';
const CLEAR_LINE = '\u001b[K';
const CLEAR_BELOW = '\u001b[J';
const BELL = '\u0007';

/** The list, redrawn in place. An alert rings the terminal's bell. */
export function liveView({ clock }: System, feed: Feed, note?: string): Display {
  const { stdout } = process;
  let cancel: Cancel | undefined;

  function draw(): void {
    if (!cancel) stdout.write(ENTER);
    const footer = ['', ...(note ? [note] : []), 'Ctrl+C quits.'].map((line) => paint('grey', line));
    const room = Math.max(3, (stdout.rows || 24) - footer.length);
    const lines = listing(feed.snapshot(), clock.now(), stdout.columns || 80).slice(0, room);
    stdout.write(`${HOME}${[...lines, ...footer].join(`${CLEAR_LINE}\n`)}${CLEAR_BELOW}`);
    drawIn(SECOND);
  }

  function drawIn(delay: number): void {
    cancel?.();
    cancel = clock.after(delay, draw);
  }

  return {
    show(event) {
      if (event.type === 'update') draw();
      else if (event.type !== 'settings') stdout.write(BELL);
    },
    close() {
      if (cancel) stdout.write(LEAVE);
      cancel?.();
    },
  };
}
