import { randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import { Machine } from '../support/machine';

const MINUTE = 60_000;

function wake(session, content, fields) {
  session.turn = randomUUID();
  return session
    .status('busy')
    .append(session.row('user', { promptId: session.turn, message: { content }, ...fields }));
}
const tick = (session) =>
  wake(session, 'Check the build', { turnOrigin: 'scheduled', scheduledTaskId: 'job', isMeta: true });
const notify = (session, body) =>
  wake(session, `<task-notification><task-id>tail</task-id>${body}</task-notification>`, {
    turnOrigin: 'task_notification',
  });

async function looping() {
  const machine = await new Machine().start();
  const nextFireAt = machine.clock.now() + 5 * MINUTE;
  const session = machine
    .claude()
    .prompt('/loop 5m check')
    .call('CronCreate', {})
    .result('ok', { id: 'job', recurring: true, nextFireAt })
    .finish();
  await machine.pass();
  return { machine, session, nextFireAt };
}

test('a loop says when it runs next, and its ticks finish without an alert, also after a restart', async () => {
  const { machine, session, nextFireAt } = await looping();
  expect(machine.view(session).wakes).toEqual({ kind: 'loop', nextAt: nextFireAt });
  tick(session).finish();
  await machine.pass();
  await machine.restart();
  tick(session).finish();
  expect(await machine.outcome(session)).toEqual(['finished', ['finished']]);
});

test('a tick that needs the user alerts, and so does the one that ends its loop', async () => {
  const { machine, session } = await looping();
  tick(session).askPermission('make deploy');
  await machine.pass();
  session.result().call('CronDelete', { id: 'job' }).result().finish();
  expect(await machine.outcome(session)).toEqual([
    'finished',
    ['finished', 'waiting-permission', 'finished'],
  ]);
  expect(machine.view(session).wakes).toBe(null);
});

test('a prompt typed between ticks alerts as any other', async () => {
  const { machine, session } = await looping();
  session.prompt('And the tests?').finish();
  expect(await machine.outcome(session)).toEqual(['finished', ['finished', 'finished']]);
});

test("a monitor's events are quiet, and its end is news", async () => {
  const machine = await new Machine().start();
  const session = machine
    .claude()
    .prompt('Watch')
    .call('Monitor', {})
    .result('ok', { taskId: 'tail', timeoutMs: 0 })
    .finish()
    .status('shell');
  await machine.pass();
  notify(session, '<event>line</event>').finish().status('shell');
  expect(await machine.outcome(session)).toEqual(['finished', ['finished']]);
  expect(machine.view(session).wakes.kind).toBe('watch');
  notify(session, '<status>completed</status>').finish();
  expect(await machine.outcome(session)).toEqual(['finished', ['finished', 'finished']]);
});

test('a Codex goal works on between its turns, and finishes once', async () => {
  const machine = await new Machine().start();
  const session = machine
    .codex()
    .event('thread_goal_updated', { goal: { objective: 'Port it', status: 'active' } });
  const begin = () =>
    Object.assign(session, { turn: randomUUID() }).event('task_started', {
      turn_attribution: { turn_trigger: 'goal' },
    });
  begin().finish();
  expect(await machine.outcome(session, 2000)).toEqual(['working', []]);
  begin()
    .event('thread_goal_updated', { goal: { objective: 'Port it', status: 'complete' } })
    .finish();
  expect(await machine.outcome(session)).toEqual(['finished', ['finished']]);
});
