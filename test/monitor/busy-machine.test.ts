import { expect, onTestFinished, test, vi } from 'vitest';
import { Machine } from '../support/machine';

/** From now on, every piece of work outlasts its slice. */
function slowDown() {
  let time = performance.now();
  const spy = vi.spyOn(performance, 'now').mockImplementation(() => (time += 100));
  onTestFinished(() => spy.mockRestore());
}

test.each([
  ['has not been noticed', () => undefined],
  ['is half read', (machine, session) => machine.hint(session.file)],
])(
  'catching up for a decision reads a change that %s, however slow the machine is',
  async (_name, notice) => {
    const machine = new Machine();
    const session = machine.codex().prompt('Go');
    await machine.start();
    await machine.pass();
    slowDown();
    session.finish();
    notice(machine, session);
    machine.monitor.ports.catchUp();
    expect(machine.view(session).turn.outcome).toBe('finished');
  },
);

test.each([
  ['quits', (_machine, session) => session.hangUp()],
  ['is killed', (machine, session) => machine.table.delete(session.pid)],
])(
  'a session that finishes and then %s is never shown as stopped, however slowly its log is read',
  async (_name, end) => {
    const machine = new Machine();
    const session = machine.claude().prompt('Go');
    await machine.start();
    await machine.pass();
    slowDown();
    for (let call = 0; call < 20; call += 1) session.call('Read', {}).result('x'.repeat(50_000));
    end(machine, session.answer('Done.').system('turn_duration', { durationMs: 1000 }));
    await machine.pass();
    const states = machine.events.flatMap(({ changed = [] }) => changed.map(({ state }) => state));
    expect([...new Set(states)]).toEqual(['working', 'finished']);
  },
);
