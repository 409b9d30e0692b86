import { expect, test } from 'vitest';
import { turnlight } from '../support/command';
import { ClaudeSample, testHome } from '../support/home';
import { Machine } from '../support/machine';
import { replay } from '../support/replay';

const lost = (machine) => machine.snapshot().sessions.flatMap((view) => (view.lost ? view.session : []));

test.each([
  ['claude/kill-idle', 1],
  ['claude/kill-at-permission', 1],
  ['codex/kill-idle', 1],
  ['claude/exit', 0],
  ['claude/clear', 0],
  ['claude/headless', 0],
  ['claude/hangup-at-permission', 0],
  ['claude/kill-mid-tool', 0],
  ['codex/quit', 0],
  ['codex/quit-no-daemon', 0],
  ['codex/exec', 0],
])('after %s, %i sessions are offered', async (name, count) => {
  const { machine } = await replay(name);
  await machine.pass(40_000);
  expect(lost(machine)).toHaveLength(count);
});

test('a shutdown offers what was open, until that is answered, and not what was closed before', async () => {
  const machine = new Machine();
  const [open, quit, closed] = ['A', 'B', 'C'].map((text) => machine.claude().prompt(text).finish());
  await machine.start();
  await machine.pass(5000);
  machine.table.delete(quit.quit().pid);
  await machine.pass(10_000);
  machine.table.delete(closed.hangUp().pid);
  await machine.pass(60_000);
  machine.table.delete(open.hangUp().pid);
  await machine.pass(5000);
  await machine.restart(60_000);
  await machine.pass(5000);
  expect(lost(machine)).toEqual([open.id]);
  await machine.restart();
  await machine.pass(5000);
  expect(lost(machine)).toEqual([open.id]);
  await machine.request('settleLost', { sessions: [open.id] });
  await machine.restart();
  await machine.pass(5000);
  expect(lost(machine)).toEqual([]);
});

test('sessions that go with their terminal program are offered', async () => {
  const machine = new Machine();
  const sessions = ['A', 'B'].map((text) => machine.claude().prompt(text).finish());
  await machine.start();
  await machine.pass(5000);
  for (const session of sessions) machine.table.delete(session.hangUp().pid);
  await machine.pass(10_000);
  expect(lost(machine).sort()).toEqual(sessions.map(({ id }) => id).sort());
});

test('`reopen` names the command and folder where no terminal opens, and keeps the offer until it is dismissed', async () => {
  const home = testHome();
  const { id } = new ClaudeSample(home, { pid: 4_190_000, cwd: home }).prompt('Go').finish();
  const offered = async () => JSON.parse((await turnlight(home, ['reopen', '--json'])).stdout).sessions;
  const { code, stdout } = await turnlight(home, ['reopen', '--yes']);
  expect([code, stdout]).toEqual([1, expect.stringMatching(new RegExp(`${id}`))]);
  expect(stdout).toContain(home);
  expect(await offered()).toMatchObject([{ session: id }]);
  await turnlight(home, ['reopen', '--dismiss']);
  expect(await offered()).toEqual([]);
});
