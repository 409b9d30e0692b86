export type Cancel = () => void;

export interface Clock {
  now(): number;
  after(ms: number, action: () => void): Cancel;
  /** Lets the event loop run, between slices of long work. */
  pause(): Promise<void>;
}

/** Node fires a timer at once if its delay is longer than this. */
const LONGEST_TIMER = 2 ** 31 - 1;

export const systemClock: Clock = {
  now: () => Date.now(),
  after(ms, action) {
    const timer = setTimeout(action, Math.min(Math.max(ms, 0), LONGEST_TIMER));
    return () => clearTimeout(timer);
  },
  pause: () => new Promise((resolve) => setImmediate(resolve)),
};

/** The work's result, or a rejection once `ms` have passed. */
export function within<T>(clock: Clock, ms: number, work: Promise<T>, who = 'it'): Promise<T> {
  return new Promise((resolve, reject) => {
    const cancel = clock.after(ms, () => reject(new Error(`${who} gave no answer within ${ms / 1000} s`)));
    work.then(resolve, reject).finally(cancel);
  });
}

export function sleep(clock: Clock, ms: number): Promise<void> {
  return new Promise((resolve) => clock.after(ms, resolve));
}

/** Waits without letting the event loop run, so that nothing else in this process can act in between. */
export function blockFor(ms: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
}
