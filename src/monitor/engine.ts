import { applyEvidence, keyOf, newSession, type Session, type SessionRef } from '../core/session';
import { step, type Stepped } from '../core/step';
import { nextDeadline, type Input, type World } from '../core/world';
import type { Cancel, Clock } from '../system/clock';
import type { Job } from '../system/jobs';

const SESSIONS_PER_SLICE = 50;

/** Drives the pure core: gathers inputs, steps once per turn of the event loop, and keeps its one timer. */
export class Engine {
  /** By session. Inputs about no session have the empty key. */
  private inbox = new Map<string, Input[]>();
  private running = false;
  private scheduled = false;
  private timer?: { at: number; cancel: Cancel };

  constructor(
    public world: World,
    private readonly clock: Clock,
    private readonly listener: { beforeStep(): void; stepped(result: Stepped): void },
  ) {}

  push(input: Input): void {
    const key = 'ref' in input ? keyOf(input.ref) : 'key' in input ? input.key : '';
    const queued = this.inbox.get(key);
    if (queued) queued.push(input);
    else this.inbox.set(key, [input]);
    if (!this.running || this.scheduled) return;
    this.scheduled = true;
    void this.clock.pause().then(() => this.scheduled && this.flush());
  }

  /** A session with all that has been pushed, stepped or not. */
  session(ref: SessionRef): Session | undefined {
    let session = this.world.sessions.get(keyOf(ref))?.session;
    for (const input of this.inbox.get(keyOf(ref)) ?? []) {
      if (input.type === 'forget') session = undefined;
      if (input.type === 'evidence')
        session = applyEvidence(session ?? newSession(ref, input.root), input.evidence);
    }
    return session;
  }

  /** Takes in what was gathered at start-up, a few sessions at a time, and from then on steps by itself. */
  *start(): Job {
    while (this.inbox.size > 0) {
      const keys = [...this.inbox.keys()].slice(0, SESSIONS_PER_SLICE);
      const inputs = keys.flatMap((key) => this.inbox.get(key) ?? []);
      for (const key of keys) this.inbox.delete(key);
      this.step(inputs);
      yield;
    }
    this.running = true;
    this.flush();
  }

  flush(): void {
    if (!this.running) return;
    this.listener.beforeStep();
    const inputs = [...this.inbox.values()].flat();
    this.inbox = new Map();
    this.scheduled = false;
    this.step(inputs);
    this.setTimer(nextDeadline(this.world));
  }

  stop(): void {
    this.running = false;
    this.setTimer(Infinity);
  }

  private step(inputs: Input[]): void {
    const result = step(this.world, inputs, this.clock.now());
    this.world = result.world;
    this.listener.stepped(result);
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
