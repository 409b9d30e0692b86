import { expect, onTestFinished, test, vi } from 'vitest';
import { DAY, HOUR, MINUTE } from '../../src/core/time-rules';
import { processesOf } from '../../src/system/processes';
import { Machine } from '../support/machine';
import { WAIT, withBystander } from './bystander';

test.each([
  ['a night asleep', 9 * HOUR],
  ['the clock set three days ahead', 3 * DAY],
  ['the clock set back an hour', -HOUR],
  ['the clock set back two days', -2 * DAY],
])('after %s no turn is taken for silent, and the next finish alerts', async (_name, jump) => {
  const { machine, victim, unharmed, alertsOf } = await withBystander();
  const bare = machine.codex().prompt('Go');
  await machine.pass(6000);
  machine.clock.jump(jump);
  await machine.pass(MINUTE);
  expect([victim, bare].map((each) => machine.view(each)?.state)).toEqual(['working', 'working']);
  for (const each of [victim, bare]) each.finish();
  await unharmed();
  expect([victim, bare].map(alertsOf)).toEqual([['finished'], ['finished']]);
});

test("a new time zone moves the day's start, and nothing else", async () => {
  onTestFinished(() => void vi.unstubAllEnvs());
  vi.stubEnv('TZ', 'UTC');
  const { machine, unharmed } = await withBystander(new Machine(Date.UTC(2026, 0, 5, 14, 59, 30)));
  const tokens = async () => (await machine.request('usage', {})).usage.claude.tokens.total;
  await machine.pass(MINUTE);
  expect(await tokens()).toBe(3350);
  vi.stubEnv('TZ', 'Asia/Tokyo');
  expect(await tokens()).toBe(0);
  await unharmed();
});

const fails = () => Promise.reject(new Error('spawn ps ENOENT'));
const hangs = () => new Promise(() => undefined);

test.each([
  ['fails', fails, 'ENOENT'],
  ['hangs', hangs, 'no answer within 8 s'],
])('a process table that %s takes nobody for dead, and the doctor names it', async (_name, list, cause) => {
  const { machine, victim, unharmed, faults } = await withBystander();
  const asked = vi.fn(list);
  const broken = processesOf({ list: asked }, machine.clock);
  Object.assign(machine.system.processes, {
    list: broken.list,
    fault: broken.fault,
    startedAt: broken.startedAt,
  });
  const codex = machine.codex().lock().prompt('Go').call('exec_command', { cmd: 'make' });
  await machine.pass(4 * MINUTE);
  expect([victim, codex].map((each) => machine.view(each).state)).toEqual(['working', 'working']);
  const found = faults();
  await machine.pass(10_000);
  expect(await found).toEqual([expect.stringContaining(cause)]);
  if (list === hangs) expect(asked.mock.calls.length).toBeLessThanOrEqual(3);
  await unharmed();
});

test.each([
  ['fails', fails],
  ['hangs', hangs],
])('when the CPU probe %s, the quiet line only lacks its CPU', async (_name, usage) => {
  const { machine, victim, unharmed } = await withBystander();
  machine.system.processes.cpuPercent = processesOf({ cpuPercent: usage }, machine.clock).cpuPercent;
  expect(await machine.outcome(victim, 2 * MINUTE)).toEqual(['working', [WAIT]]);
  expect(machine.view(victim).quiet).toMatchObject({ processes: 1, cpu: null });
  await unharmed();
});
