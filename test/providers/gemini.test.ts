import path from 'node:path';
import { expect, test } from 'vitest';
import { MINUTE } from '../../src/core/time-rules';
import { Machine } from '../support/machine';
import { GeminiSample, launchGemini } from '../support/more-agents';

async function running(args?) {
  const machine = await new Machine().start();
  const process = launchGemini(machine, '/work/shop', args);
  const session = new GeminiSample(machine).prompt();
  await machine.pass();
  return { machine, session, process };
}

const SHELL = ['run_shell_command', { command: './deploy.sh' }];

test.each([
  ['a command', [SHELL], 'maybe-permission'],
  [
    'an edit beside a read',
    [
      ['read_file', {}],
      ['replace', { file_path: 'a.js' }],
    ],
    'maybe-permission',
  ],
  ['a search of the web', [['google_web_search', { query: 'tax' }]], 'working'],
  [
    'an edit beside a slow tool',
    [
      ['mcp_build', {}],
      ['replace', { file_path: 'a.js' }],
    ],
    'working',
  ],
])('with no hook, %s that has no result after a while', async (_what, calls, state) => {
  const { machine, session } = await running();
  session.call(...calls);
  expect(await machine.outcome(session, 3000)).toEqual(['working', []]);
  expect((await machine.outcome(session, 5000))[0]).toBe(state);
});

test('a reply whose calls follow a moment later never shows as finished', async () => {
  const { machine, session } = await running();
  const states = new Set();
  session.answer('Deploying.', { id: 'reply' });
  machine.monitor.ports.catchUp();
  for (let step = 0; step < 10; step += 1) {
    if (step === 2)
      session.answer('Deploying.', {
        id: 'reply',
        toolCalls: [{ id: 'c', name: 'glob', status: 'scheduled' }],
      });
    await machine.pass(50);
    machine.monitor.ports.catchUp();
    states.add(machine.view(session).state);
  }
  expect([...states]).toEqual(['working']);
});

test("a slash command's error, and words that the CLI puts in the model's mouth, end no turn", async () => {
  const { machine, session } = await running();
  session.message('gemini', [{ text: 'Got it.' }]);
  expect(await machine.outcome(session)).toEqual(['working', []]);
  session.answer();
  await machine.pass();
  session.message('error', 'Unknown command: /x');
  expect(await machine.outcome(session)).toEqual(['finished', ['finished']]);
});

test('a title that another process adds later is no news', async () => {
  const { machine, session } = await running();
  session.answer();
  await machine.pass(MINUTE);
  session.append({ $set: { summary: 'The cart' } });
  expect([await machine.outcome(session), machine.view(session).title]).toEqual([
    ['finished', ['finished']],
    'The cart',
  ]);
});

test("a headless run's finish is quiet", async () => {
  const { machine, session, process } = await running('-p hello');
  session.answer();
  process.kill();
  expect(await machine.outcome(session)).toEqual(['idle', []]);
});

test('GEMINI_CLI_HOME names the folder above the root, also for resuming', async () => {
  const machine = new Machine();
  const GEMINI_CLI_HOME = path.join(machine.home, 'work');
  const session = new GeminiSample(machine, { root: 'work/.gemini' }).prompt().answer();
  machine.system.places.env.GEMINI_CLI_HOME = GEMINI_CLI_HOME;
  const { where } = await (await machine.start()).request('locate', { target: session.id });
  expect(where.resume).toMatchObject({
    argv: ['gemini', '--resume', session.id],
    cwd: '/work/shop',
    env: { GEMINI_CLI_HOME },
  });
});
