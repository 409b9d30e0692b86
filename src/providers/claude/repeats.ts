import { LAG } from '../../core/time-rules';
import type { Row } from './records';

/** A compaction can append old rows again, under their first times. They are not the present. */
export class Repeats {
  private turn?: { prompt?: string; startedAt: number };
  private latestAt = 0;
  private ended = false;
  private inRepeats = false;

  began(prompt: string | undefined, startedAt: number): void {
    this.turn = { prompt, startedAt };
    this.ended = false;
    this.latestAt = startedAt;
  }

  turnEnded(): void {
    this.ended = true;
  }

  /** `now` tells them from new rows after the clock was set back, when it is the earlier rows that lie ahead. */
  includes({ uuid }: Row, isPrompt: boolean, at: number, now: number): boolean {
    if (!this.turn || this.latestAt > now + LAG.processStart) return false;
    // A queued prompt may be dated within the turn before it.
    const old =
      at < this.turn.startedAt - LAG.processStart ||
      (isPrompt ? uuid !== undefined && uuid === this.turn.prompt : this.ended && at < this.latestAt);
    this.inRepeats = old || (this.inRepeats && at <= this.latestAt);
    this.latestAt = Math.max(this.latestAt, at);
    return this.inRepeats;
  }
}
