import { expect } from 'vitest';
import { Machine } from '../support/machine';

export const WAIT = 'waiting-permission';

/**
 * A running monitor with a session that has alerted, and one that works and is about to be mistreated.
 * `unharmed` checks that the first has kept its reminder, has not alerted again, and is still followed.
 */
export async function withBystander(machine = new Machine()) {
  await machine.start();
  const bystander = machine.claude({ cwd: '/src/api' }).prompt('Deploy').askPermission('make');
  const victim = machine.claude().prompt('Go');
  await machine.pass();
  const own = () => machine.snapshot().reminders.filter(({ session }) => session === bystander.id);
  const before = own();
  const alertsOf = ({ id }) =>
    machine.events.flatMap(({ type, reminder }) =>
      type === 'alert' && reminder.session === id ? reminder.state : [],
    );

  async function unharmed() {
    await machine.pass();
    expect(own()).toEqual(before);
    bystander.result().finish();
    await machine.pass();
    expect(alertsOf(bystander)).toEqual([WAIT, 'finished']);
    expect(machine.monitor.ports.errors.last).toBeUndefined();
  }
  const faults = async () =>
    (await machine.request('doctor', {}))
      .filter(({ level }) => level === 'fault')
      .map(({ finding, detail }) => `${finding} ${detail}`);
  return { machine, bystander, victim, unharmed, faults, alertsOf };
}

export const systemError = (code) => Object.assign(new Error(`${code}: made up`), { code });
