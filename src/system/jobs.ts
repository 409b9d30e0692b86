import type { Clock } from './clock';

export type Job = Generator<unknown, void>;

/** The longest that work keeps the event loop to itself, in real time. */
const SLICE_MS = 8;

/** Runs work at once if it is short, and in slices if it is long, so that the tray never stalls. */
export class Jobs {
  private readonly queue = new Set<Job>();
  /** The jobs in the queue that were meant to run at once, and took more than a slice. */
  private readonly interrupted = new WeakSet<Job>();
  private draining?: Promise<void>;
  private sliceEnd?: number;
  private stopped = false;

  constructor(
    private readonly clock: Clock,
    private readonly failed: (error: unknown) => void,
  ) {}

  run(job: Job): void {
    if (this.advance(job)) return;
    this.interrupted.add(job);
    this.defer(job);
  }

  /** Runs the rest of a waiting job now, however long that takes. */
  finish(job: Job): void {
    if (this.queue.delete(job)) this.inOneSlice(() => this.advance(job));
  }

  /**
   * Finishes the jobs that `run` has begun, and then runs those of `action` to their end. On a busy machine, even
   * a short job can outlast its slice.
   */
  withoutSlices(action: () => void): void {
    for (const job of this.queue) if (this.interrupted.has(job)) this.finish(job);
    this.inOneSlice(action);
  }

  defer(job: Job): void {
    this.queue.add(job);
    this.draining ??= this.drain();
  }

  async finished(): Promise<void> {
    while (this.draining) await this.draining;
  }

  stop(): void {
    this.stopped = true;
    this.queue.clear();
  }

  private inOneSlice(action: () => void): void {
    const outer = this.sliceEnd;
    this.sliceEnd = Infinity;
    try {
      action();
    } finally {
      this.sliceEnd = outer;
    }
  }

  /** Whether the job is over. A job started from inside another shares its slice, but always gets a start. */
  private advance(job: Job): boolean {
    const outer = this.sliceEnd;
    const end = Math.max(outer ?? 0, performance.now() + (outer === undefined ? SLICE_MS : 2));
    this.sliceEnd = end;
    try {
      while (!this.stopped && !job.next().done) if (performance.now() > end) return false;
    } catch (error) {
      this.failed(error);
    } finally {
      this.sliceEnd = outer;
    }
    return true;
  }

  private async drain(): Promise<void> {
    do {
      await this.clock.pause();
      const end = performance.now() + SLICE_MS;
      this.sliceEnd = end;
      for (const job of this.queue) {
        this.queue.delete(job);
        // To the back, so that one huge file holds nobody up.
        if (!this.advance(job)) this.queue.add(job);
        if (performance.now() > end) break;
      }
      this.sliceEnd = undefined;
    } while (this.queue.size > 0);
    this.draining = undefined;
  }
}
