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

test('queue takes stdin with no monitor running, and says at once that there is no way in', async () => {
  const home = testHome();
  const { id } = new ClaudeSample(home).prompt('Go');
  await turnlight(home, ['queue', id, '-'], {}, '\ufeffNow\r\ntest it\r\n');
  expect((await turnlight(home, ['queue', id])).stdout).toMatch(/^1\. Now test it\n.* Copy the text/);
  expect(JSON.parse((await turnlight(home, ['queue', id, '--json'])).stdout)).toMatchObject({
    messages: [{ text: 'Now\ntest it' }],
    attended: false,
    obstacle: expect.stringContaining('inbox'),
  });
  expect((await turnlight(home, ['queue', id, '--clear'])).stdout).toBe('The queue is empty.\n');
});

test('wait names a background command that is in the way, and --beside does not wait for it', async () => {
  const home = testHome();
  const session = new ClaudeSample(home, { now: () => Date.now() - 5000 }).prompt('Go');
  session
    .call('Bash', { command: 'npm run dev' })
    .result('ok', { backgroundTaskId: 'b1' })
    .finish()
    .status('shell');
  const waited = await turnlight(home, ['wait', session.id, '--timeout', '0']);
  expect(waited).toMatchObject({ code: 4, stdout: expect.stringContaining('still running: npm run dev') });
  expect((await turnlight(home, ['wait', session.id, '--beside'])).code).toBe(0);
});

test('wait --any prints the first that is ready or needs you, and outlasts one that has stopped', async () => {
  const home = testHome();
  const [stopped, busy, asking] = ['Alpha', 'Beta', 'Gamma'].map((text) =>
    new ClaudeSample(home).prompt(text),
  );
  stopped.fail('server_error', 'Error');
  const waitFor = (...args) => turnlight(home, ['wait', '--any', ...args]);
  expect(await waitFor('alpha', 'beta', '--timeout', '0.3')).toMatchObject({ code: 4, stdout: '' });
  const waited = waitFor('alpha', busy.id, 'gamma');
  asking.askPermission('make');
  expect(await waited).toMatchObject({ code: 2, stdout: `${asking.id}\n` });
  expect((await waitFor('alpha')).code).toBe(3);
});
