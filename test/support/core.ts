import { liveRecord } from '../../src/core/reminders';
import { applyEvidence, newSession } from '../../src/core/session';
import { step } from '../../src/core/step';
import { emptyMemory, newWorld, nextDeadline } from '../../src/core/world';

export const START = Date.UTC(2026, 0, 1);

/** Drives the pure core on a clock of its own, firing each deadline as the monitor would. */
export class Story {
  now = START;
  alerts = [];
  summaries = [];
  seq = 0;
  world = newWorld(emptyMemory(START), { alertHeadless: false, delivers: true });
  watchedSince = START;

  input(...inputs) {
    const { world, effects } = step(this.world, inputs, this.now);
    this.world = world;
    for (const effect of effects) {
      if (effect.type === 'alert') this.alerts.push(world.sessions.get(effect.key).shown.state);
      if (effect.type === 'summary') this.summaries.push(effect.keys);
    }
    return this;
  }

  /** A turn event of the main thread, written now. */
  event(type, turn, fields) {
    return { type, thread: 'main', turn, seq: this.seq++, at: this.now, ...fields };
  }

  see(evidence, session = 'a') {
    return this.input(this.withEvidence(evidence, session));
  }

  withEvidence(evidence, session) {
    const known =
      this.tracked(session)?.session ?? newSession({ provider: 'p', session }, 'root', this.watchedSince);
    return { type: 'session', session: applyEvidence(known, [evidence].flat(), this.now) };
  }

  log(type, turn, fields, session) {
    return this.see(this.event(type, turn, fields), session);
  }

  status(activity, fields, session) {
    return this.see(
      {
        type: 'status',
        thread: 'main',
        status: { source: 'state-file', activity, since: this.now, ...fields },
      },
      session,
    );
  }

  alive(pid = 1) {
    return this.see({ type: 'presence', presence: { alive: true, pid, startedAt: this.now } });
  }

  died() {
    return this.see({ type: 'presence', presence: { alive: false, at: this.now, witnessed: true } });
  }

  pass(ms) {
    const end = this.now + ms;
    while (nextDeadline(this.world) <= end) {
      this.now = Math.max(this.now, nextDeadline(this.world));
      this.input();
    }
    this.now = end;
    return this;
  }

  sleep(ms) {
    const from = this.now;
    this.now += ms;
    return this.input({ type: 'time-jump', jump: { from, to: this.now } });
  }

  restart(downFor = 0) {
    this.now += downFor;
    this.world = newWorld(JSON.parse(JSON.stringify(this.world.memory)), this.world.policy);
    this.watchedSince = this.now;
    return this;
  }

  acknowledge(session = 'a') {
    return this.input({ type: 'acknowledge', key: `p:${session}` });
  }

  tracked(session = 'a') {
    return this.world.sessions.get(`p:${session}`);
  }

  reminder(session = 'a') {
    const record = liveRecord(this.tracked(session).records);
    return record?.seen === false ? record.id : undefined;
  }

  /** The state, with its reason, and every alert so far. */
  outcome(session = 'a') {
    const { state, reason } = this.tracked(session).shown;
    return [reason ? `${state}/${reason}` : state, this.alerts];
  }
}

export const FINISHED = { outcome: 'finished' };
export const bash = (id, more?) => ({
  call: { id, tool: 'Bash', summary: 'make', command: 'make', ...more },
});
