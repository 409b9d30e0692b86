import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { Machine } from '../support/machine';

const WAIT = 'waiting-permission';
const DAY = 86_400_000;

test.for(['sandbox request', 'worker request'])('a %s between turns is a wait', async (reason) => {
  const machine = await new Machine().start();
  const session = machine.claude().prompt('Go').finish();
  await machine.pass();
  session.status('waiting', reason);
  expect(await machine.outcome(session)).toEqual([WAIT, ['finished', WAIT]]);
});

test('a prompt that follows another under one status has its own alert', async () => {
  const machine = await new Machine().start();
  const session = machine.claude().prompt('Go').call('Bash', { command: 'make one' });
  const first = session.callId;
  session.askPermission('make two');
  await machine.pass();
  const content = [{ type: 'tool_result', tool_use_id: first }];
  session.append(
    session.row('user', {
      promptId: session.turn,
      message: { content },
      permissionDecision: { source: 'user_temporary' },
    }),
  );
  expect(await machine.outcome(session)).toEqual([WAIT, [WAIT, WAIT]]);
});

test('a suspended CLI is stopped without an alert, and works again after fg', async () => {
  const machine = await new Machine().start();
  const session = machine.claude().prompt('Go');
  await machine.pass();
  machine.table.get(session.pid).suspended = true;
  expect(await machine.outcome(session)).toEqual(['stopped', []]);
  expect(machine.view(session).reason).toBe('suspended');
  machine.table.get(session.pid).suspended = false;
  expect(await machine.outcome(session)).toEqual(['working', []]);
});

test.for([
  ['quit', 'idle'],
  ['hangUp', 'finished'],
])('a finish and then a %s is %s', async ([leave, state]) => {
  const machine = await new Machine().start();
  const session = machine.claude().prompt('Go').finish();
  await machine.pass();
  machine.table.delete(session[leave]().pid);
  expect(await machine.outcome(session)).toEqual([state, ['finished']]);
});

test('rows that a compaction repeats are not the present, also after a restart', async () => {
  // The file's date is real, and must not lie before its rows.
  const machine = await new Machine(Date.now() - 60_000).start();
  const session = machine.claude().prompt('First').call('Bash', { command: 'make' });
  const old = fs.readFileSync(session.file);
  session.result().finish();
  await machine.pass(5000);
  session.prompt('Second').finish();
  await machine.pass(5000);
  fs.appendFileSync(session.file, old);
  session.append(session.row('system', { subtype: 'compact_boundary' }));
  expect(await machine.outcome(session)).toEqual(['finished', ['finished', 'finished']]);
  await machine.restart();
  expect(await machine.outcome(session)).toEqual(['finished', ['finished', 'finished']]);
});

test('a Codex thread with a custom source is listed', async () => {
  const machine = await new Machine().start();
  const session = machine
    .codex({ meta: { source: { custom: 'atlas' } } })
    .prompt('Go')
    .finish();
  expect(await machine.outcome(session, 45_000)).toEqual(['finished', ['finished']]);
});

test('an open session is found at once in a project folder whose name was cut', async () => {
  const machine = await new Machine().start();
  const session = machine.claude({ cwd: `/${'deep/'.repeat(45)}` });
  session.file = path.join(session.file, '../..', `${'-deep'.repeat(40)}-1x2y3z`, `${session.id}.jsonl`);
  fs.mkdirSync(path.dirname(session.file));
  session.prompt('Go').finish();
  expect(await machine.outcome(session)).toEqual(['finished', ['finished']]);
});

test('a closed session has the title that was written turns ago', async () => {
  const machine = new Machine();
  const session = machine
    .claude({ pid: null, now: () => machine.clock.now() - 2 * DAY })
    .prompt('Fix the cart');
  session.append({ type: 'ai-title', aiTitle: 'Cart totals', sessionId: session.id }).finish();
  for (let turn = 0; turn < 20; turn += 1)
    session.prompt('yes').call('Read', {}).result('x'.repeat(20_000)).finish();
  await machine.start();
  expect(machine.view(session).title).toBe('Cart totals');
});

test('a Codex side chat works in the row that it was opened from', async () => {
  const machine = await new Machine().start();
  const session = machine.codex().prompt('Go').finish();
  await machine.pass();
  const side = machine
    .codex({ meta: { thread_source: 'tui_side_chat', forked_from_id: session.id } })
    .prompt('What is a cart?');
  expect(await machine.outcome(session)).toEqual(['working', ['finished']]);
  side.finish();
  expect(await machine.outcome(session, 10_000)).toEqual(['finished', ['finished']]);
  expect(machine.view(side)).toBeUndefined();
});
