import { expect, test } from 'vitest';
import { workday } from '../../scripts/samples/workday.js';
import { statusOf, turnlight } from '../support/command';
import { ClaudeSample, testHome } from '../support/home';
import { Machine } from '../support/machine';

test('the JSON and the listing say where each session works, and what it does or said last', async () => {
  const home = testHome();
  const made = workday(home);
  const { sessions } = await statusOf(home);
  const views = Object.fromEntries(
    Object.entries(made).map(([name, { id }]) => [name, sessions.find(({ session }) => session === id)]),
  );
  expect(views).toMatchObject({
    deploy: { call: { tool: 'Bash', text: './scripts/deploy.sh --env staging' }, activity: null },
    tax: {
      worktree: 'shop-vat',
      project: { name: 'shop' },
      answerEnd: expect.stringMatching(/^….*drop them\?$/),
    },
    search: { subfolder: 'packages/web', activity: 'Running npm run bench -- search' },
    flaky: { progress: { done: 5, total: 7 }, context: { used: expect.any(Number), window: null } },
    spec: { activity: 'Editing webhooks.yaml' },
    upgrade: { context: { window: 258_400 }, progress: null },
  });
  const { stdout } = await turnlight(home, ['status']);
  expect(stdout).toMatch(
    /^2 waiting for you, 1 finished\n\n! .*Ship the checkout redesign \(shop · release\/2.4.*\n {2}Bash {2}.\/scripts/,
  );
  expect(stdout).toContain('Running npm test -- cart · 5 of 7 tasks');
  expect(stdout).toContain('Running npm ci · context 82%');
});

test('a script keeps its lines, and says when some are left to `why`', async () => {
  const home = testHome();
  const lines = Array.from({ length: 12 }, (_, index) => `step ${index} ${'x'.repeat(60)}`);
  const { id } = new ClaudeSample(home).prompt('Go').askPermission(lines.join('\n'));
  expect((await turnlight(home, ['status'])).stdout).toContain(`${lines[7]}\n  4 more lines: turnlight why`);
  expect((await turnlight(home, ['why', id])).stdout).toContain(`${lines[11]}\n`);
});

test.each([
  [
    'a list that is written whole',
    (machine) =>
      machine
        .claude()
        .prompt('Go')
        .call('TodoWrite', {
          todos: [{ status: 'completed' }, { status: 'in_progress', activeForm: 'Testing' }],
        })
        .result(),
    'Testing',
  ],
  [
    'a list in files',
    (machine) => {
      const session = machine.claude();
      machine.write(`.claude/tasks/${session.id}/1.json`, { status: 'completed' });
      machine.write(`.claude/tasks/${session.id}/2.json`, { status: 'in_progress', activeForm: 'Testing' });
      return session.prompt('Go');
    },
    'Testing',
  ],
  [
    'a plan',
    (machine) =>
      machine
        .codex()
        .prompt('Go')
        .call('update_plan', { plan: [{ status: 'completed' }, { status: 'pending' }] })
        .result(),
    'Thinking',
  ],
])('progress comes from %s', async (_name, make, activity) => {
  const machine = new Machine();
  const session = make(machine);
  await machine.start();
  await machine.pass();
  expect(machine.view(session)).toMatchObject({ progress: { done: 1, total: 2 }, activity });
});

test('an open session names its terminal, until it ends', async () => {
  const machine = new Machine();
  const session = machine.claude().prompt('Go');
  const terminal = { pid: session.pid, tty: '/dev/pts/3', pane: '%2', name: 'tmux work:2' };
  await machine.start({ nameTerminals: async (pids) => (pids.includes(session.pid) ? [terminal] : []) });
  await machine.pass();
  expect(machine.view(session).terminal).toEqual(terminal);
  machine.table.delete(session.finish().quit().pid);
  await machine.pass(5000);
  expect(machine.view(session).terminal).toBeNull();
});
