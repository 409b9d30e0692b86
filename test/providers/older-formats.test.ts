import { expect, test } from 'vitest';
import { MINUTE } from '../../src/core/time-rules';
import { resetTimeIn } from '../../src/providers/reset-time';
import { SOAKING } from '../soak/share';
import { Machine } from '../support/machine';

const user = (content, more?) => ({ type: 'user', message: { content }, ...more });
const assistant = (block, more?) => ({
  type: 'assistant',
  message: { content: [block], stop_reason: null },
  ...more,
});
const says = (text, more?) => assistant({ type: 'text', text }, more);
const uses = (id, name = 'Bash') => assistant({ type: 'tool_use', id, name, input: {} });
const result = (id) => user([{ type: 'tool_result', tool_use_id: id }]);
const failure = (text, error?) => says(text, { isApiErrorMessage: true, error });
const duration = { type: 'system', subtype: 'turn_duration' };

const event = (type, more?) => ({ type: 'event_msg', payload: { type, ...more } });
const item = (type, more) => ({ type: 'response_item', payload: { type, ...more } });
const prompt = event('user_message', { message: 'Go' });
const call = (id) =>
  item('function_call', { name: 'shell', arguments: '{"command":["bash","-lc","make"]}', call_id: id });
const output = (id) => item('function_call_output', { call_id: id, output: 'ok' });
const answer = item('message', { role: 'assistant', content: [{ text: 'Done' }] });
const usedUp = event('token_count', { rate_limits: { primary: { used_percent: 100, window_minutes: 300 } } });
const started = event('task_started', { turn_id: 't' });
const complete = (more?) => event('task_complete', { turn_id: 't', last_agent_message: null, ...more });

/** Of each log, the state at once and after 11 minutes, then the turn's outcome. */
async function read(logs) {
  const machine = await new Machine().start();
  const timestamp = new Date(machine.clock.now()).toISOString();
  for (const { file, rows } of logs)
    machine.write(file, rows.map((row) => `${JSON.stringify({ timestamp, ...row })}\n`).join(''));
  const states = logs.map(() => []);
  for (const wait of [2000, 11 * MINUTE]) {
    await machine.pass(wait);
    logs.forEach((log, index) => {
      const { state, reason } = machine.view(log) ?? { state: 'unlisted' };
      states[index].push(reason ? `${state}/${reason}` : state);
    });
  }
  return logs.map((log, index) => [...states[index], machine.view(log)?.turn?.outcome].join(' ').trim());
}

/** A test for each case. They share one machine and its 11 minutes of polls, but in the soak each has its own. */
function testLogs(title, cases, logOf) {
  const logs = cases.map((each, index) => ({ id: `s${index}`, ...logOf(`s${index}`, each) }));
  let together;
  test.each(cases.map((each, index) => [each[0], index, each.at(-1)]))(
    title,
    async (_name, index, expected) => {
      const seen = SOAKING ? (await read([logs[index]]))[0] : (await (together ??= read(logs)))[index];
      expect(seen).toBe(expected);
    },
  );
}

const CLAUDE = [
  ['a last answer with no stop reason', [user('Go'), says('Done')], 'working finished/inferred finished'],
  ['"Now let me…" and a call', [user('Go'), says('Now let me'), uses('a')], 'working maybe-permission open'],
  [
    'parallel calls, one open',
    [user('Go'), uses('a'), uses('b'), result('b')],
    'working maybe-permission open',
  ],
  ['a result and no reply', [user('Go'), uses('a'), result('a')], 'working stopped/silent open'],
  ['a plan', [user('Go'), uses('a', 'ExitPlanMode')], 'waiting-answer waiting-answer open'],
  [
    'an inline sidechain',
    [
      user('Go'),
      uses('a', 'Task'),
      user('Look', { isSidechain: true }),
      says('Found', { isSidechain: true }),
    ],
    'working maybe-permission open',
  ],
  [
    'a shell escape after the answer',
    [user('Go'), says('Done'), user('<bash-input>ls</bash-input>', { timestamp: '2099-01-01' })],
    'working idle finished',
  ],
  [
    'only a local command',
    [user('Caveat', { isMeta: true }), user('<command-name>/model</command-name>')],
    'unlisted unlisted',
  ],
  [
    'a custom command',
    [
      user('<command-message>fix</command-message><command-name>/fix</command-name>'),
      user('Fix', { isMeta: true }),
    ],
    'working stopped/silent open',
  ],
  [
    'an interruption',
    [user('Go'), says('Point 1'), user([{ type: 'text', text: '[Request interrupted by user]' }])],
    'idle idle interrupted',
  ],
  [
    'a limit in words only',
    [user('Go'), failure('Claude AI usage limit reached|4102444800')],
    'limited limited limit',
  ],
  [
    'an error with an end marker',
    [user('Go'), failure('API Error: 529', 'server_error'), duration],
    'stopped/error stopped/error error',
  ],
  [
    'a refused key',
    [user('Go'), failure('Invalid API key · Fix external API key')],
    'signed-out signed-out auth',
  ],
  [
    'retries after a 429',
    [user('Go'), { type: 'system', subtype: 'api_error', error: { status: 429 } }],
    'working stopped/silent open',
  ],
  [
    'a first prompt written last',
    [failure('Limit', 'rate_limit'), duration, user('Go', { parentUuid: null })],
    'limited limited limit',
  ],
  [
    'a scheduled wake',
    [user('Go'), says('Done'), duration, user('Wake', { isMeta: true, promptSource: 'system', uuid: 'u' })],
    'working stopped/silent open',
  ],
  [
    'unknown records and blocks',
    [user('Go'), assistant({ type: 'hologram' }), says('Done'), duration, { type: 'novel' }],
    'finished finished finished',
  ],
];

testLogs('Claude Code with no state file: %s', CLAUDE, (id, [, rows]) => ({
  file: `.claude/projects/p/${id}.jsonl`,
  rows,
}));

const CODEX = [
  [
    'no turn markers',
    '0.66.0',
    [prompt, call('a'), output('a'), answer],
    'working finished/inferred finished',
  ],
  ['no markers, a call open', '0.66.0', [prompt, answer, call('a')], 'working maybe-permission open'],
  [
    'rows after an abort',
    '0.40.0',
    [prompt, event('turn_aborted'), call('a'), output('a')],
    'idle idle interrupted',
  ],
  ['a limit that leaves only a count', '0.63.0', [prompt, usedUp], 'limited limited limit'],
  ['a limit with no error', '0.130.0', [started, prompt, usedUp, complete()], 'limited limited limit'],
  [
    'an answer that used the window up',
    '0.130.0',
    [started, prompt, answer, usedUp, complete({ last_agent_message: 'Done' })],
    'finished finished finished',
  ],
  ['an answer before the end marker', '0.130.0', [started, prompt, answer], 'working stopped/silent open'],
  [
    'an expired sign-in',
    '0.153.0',
    [started, prompt, complete({ error: { codex_error_info: 'unauthorized' } })],
    'signed-out signed-out auth',
  ],
];

testLogs('Codex with no daemon: %s', CODEX, (id, [, version, rows]) => ({
  file: `.codex/sessions/2026/01/01/rollout-2026-01-01T00-00-00-${id}.jsonl`,
  rows: [{ type: 'session_meta', payload: { id, cli_version: version } }, ...rows],
}));

test('Codex before the envelope', async () => {
  const message = (role, text) => ({ type: 'message', role, content: [{ text }], timestamp: undefined });
  const rows = [
    { id: 's' },
    { record_type: 'state' },
    message('user', '<environment_context>'),
    message('user', 'Go'),
    message('assistant', 'Done'),
  ];
  expect(await read([{ id: 's', file: '.codex/sessions/rollout-2025-08-01-s.jsonl', rows }])).toEqual([
    'working finished/inferred finished',
  ]);
});

test.each([
  ['resets 7pm (UTC)', '2026-10-08T19:00Z'],
  ['resets 1:17pm (America/Los_Angeles)', '2026-10-08T20:17Z'],
  ['resets 9am (UTC)', '2026-10-09T09:00Z'],
  ['resets 12am (Asia/Calcutta)', '2026-10-08T18:30Z'],
  ['resets Nov 3 at 9:35am (America/Los_Angeles)', '2026-11-03T17:35Z'],
  ['resets Jan 2 at 1am (UTC)', '2027-01-02T01:00Z'],
  ['try again at Nov 10th, 2026 7:04 PM.', '2026-11-10T19:04'],
  ['limit reached|1753077600', '2025-07-21T06:00Z'],
  ['resets 7pm (Nowhere/Land)', undefined],
  ['Request rejected (429)', undefined],
])('the reset time in "%s"', (message, expected) => {
  expect(resetTimeIn(message, Date.parse('2026-10-08T16:00Z'))).toBe(expected && Date.parse(expected));
});
