import { keyOf, type Session, type SessionRef } from '../core/session';
import { step, type StepResult } from '../core/step';
import { nextDeadline, type Input, type World } from '../core/world';
import type { Cancel, Clock } from '../system/clock';
import type { Job } from '../system/jobs';
import { SESSIONS_PER_SLICE } from './views';

/** Drives the pure core: gathers inputs, steps once per turn of the event loop, and keeps its one timer. */
export class Engine {
  private readonly inbox: Input[] = [];
  /** The sessions with evidence that the core has not seen yet. */
  private readonly changed = new Map<string, SessionRef>();
  private running = false;
  private scheduled = false;
  private timer?: { at: number; cancel: Cancel };

  constructor(
    public world: World,
    private readonly clock: Clock,
    private readonly driver: {
      session(ref: SessionRef): Session | undefined;
      mayStep(): boolean;
      stepped(result: StepResult): void;
    },
  ) {}

  push(input: Input): void {
    this.inbox.push(input);
    this.schedule();
  }

  sessionChanged(ref: SessionRef): void {
    this.changed.set(keyOf(ref), ref);
    this.schedule();
  }

  /** Takes in what was gathered at start-up, a few sessions at a time. */
  *takeIn(): Job {
    while (this.changed.size > 0) {
      this.step(this.takeSessions(SESSIONS_PER_SLICE));
      yield;
    }
  }

  /** After this, the engine steps by itself. */
  start(): void {
    this.running = true;
    this.flush();
  }

  flush(): void {
    if (!this.running || !this.driver.mayStep()) return;
    this.scheduled = false;
    this.step([...this.takeSessions(Infinity), ...this.inbox.splice(0)]);
    this.setTimer(nextDeadline(this.world));
  }

  stop(): void {
    this.running = false;
    this.setTimer(Infinity);
  }

  private schedule(): void {
    if (!this.running || this.scheduled) return;
    this.scheduled = true;
    void this.clock.pause().then(() => this.scheduled && this.flush());
  }

  private takeSessions(most: number): Input[] {
    const inputs: Input[] = [];
    for (const [key, ref] of this.changed) {
      if (inputs.length === most) break;
      this.changed.delete(key);
      const session = this.driver.session(ref);
      inputs.push(session ? { type: 'session', session } : { type: 'forget', key });
    }
    return inputs;
  }

  private step(inputs: Input[]): void {
    const result = step(this.world, inputs, this.clock.now());
    this.world = result.world;
    this.driver.stepped(result);
  }

  private setTimer(at: number): void {
    if (at === this.timer?.at) return;
    this.timer?.cancel();
    this.timer = undefined;
    if (at === Infinity || !this.running) return;
    const cancel = this.clock.after(at - this.clock.now(), () => {
      this.timer = undefined;
      this.flush();
    });
    this.timer = { at, cancel };
  }
}
