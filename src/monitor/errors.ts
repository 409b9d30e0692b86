import { messageOf } from '../core/text';
import type { Clock } from '../system/clock';

/** Keeps one part's failure from stopping the others, and remembers the last for the doctor. */
export class Errors {
  last?: { at: number; message: string };

  constructor(private readonly clock: Clock) {}

  readonly note = (error: unknown): void => {
    this.last = { at: this.clock.now(), message: messageOf(error) };
  };

  guard(action: () => void): void {
    try {
      action();
    } catch (error) {
      this.note(error);
    }
  }
}
