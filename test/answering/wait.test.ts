import { expect, test } from 'vitest';
import { startWatch, turnlight } from '../support/command';
import { ClaudeSample, testHome } from '../support/home';

test.each([
  ['ready', 0, '1m', (session) => session.finish()],
  ['needs-you', 2, '1m', (session) => session.askPermission('make')],
  ['stopped', 3, '1m', (session) => session.fail('server_error', 'Error')],
  ['timed-out', 4, '0.5', (session) => session.finish().status('shell')],
])('wait says %s, and exits with %i', async (result, code, timeout, happen) => {
  const home = testHome();
  const session = new ClaudeSample(home).prompt('Go');
  happen(session);
  const waited = await turnlight(home, ['wait', session.id, '--timeout', timeout, '--json']);
  expect([waited.code, JSON.parse(waited.stdout).result]).toEqual([code, result]);
});

test('wait outlasts the monitor that it was asking', async () => {
  const home = testHome();
  const session = new ClaudeSample(home).prompt('Go');
  const watch = startWatch(home);
  await expect.poll(() => watch.stateOf(session)).toBe('working');
  const waited = turnlight(home, ['wait', session.id]);
  await turnlight(home, ['status']);
  await watch.kill();
  session.finish();
  expect(await waited).toMatchObject({ code: 0, stdout: expect.stringMatching(/^ready/) });
});

test('queue keeps a message with no monitor running, and says that nothing will send it', async () => {
  const home = testHome();
  const { id } = new ClaudeSample(home).prompt('Go');
  await turnlight(home, ['queue', id, 'Now', 'test it']);
  expect((await turnlight(home, ['queue', id])).stdout).toMatch(
    /^1\. Now test it\nNothing goes until the app/,
  );
  expect((await turnlight(home, ['queue', id, '--clear'])).stdout).toBe('The queue is empty.\n');
});
