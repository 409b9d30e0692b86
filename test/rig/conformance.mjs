#!/usr/bin/env node
// Plays scenarios on the real agent CLIs while the monitor watches, and judges what it reported.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { judge } from './judge.mjs';

const USAGE = `usage: conformance.mjs [--hooks] [--jobs 3] [--all | --only REGEX] -- <monitor command...>
  Runs "<monitor command> watch --json" in each scenario; with --hooks, "hooks install --yes" first.
  REGEX is matched against names such as claude/permission-approved.
  Claude Code and Codex play by default; Copilot, OpenCode and Gemini with --all, or where REGEX names them.`;
const HOLD_MS = 1500; // how long the screen showed a state before its checkpoint
const EXPERIMENTS = /^(hooks|legacy)-/; // these try hook transports and other CLI versions

const { values: options, positionals: monitor } = parseArgs({
  allowPositionals: true,
  options: {
    hooks: { type: 'boolean' },
    all: { type: 'boolean' },
    jobs: { type: 'string', default: '3' },
    only: { type: 'string', default: '' },
    help: { type: 'boolean' },
  },
});
if (!monitor.length) {
  console.error(USAGE);
  process.exit(2);
}

const beside = (path) => fileURLToPath(new URL(path, import.meta.url));
const install = (tool) => execFileSync(beside(`../tools/${tool}`), { encoding: 'utf8' }).trim();
const wanted = (name) => new RegExp(options.only).test(name);
const env = { ...process.env };

const queue = [];
for (const provider of ['claude', 'codex']) {
  const { scenarios } = await import(`./${provider}/scenarios.mjs`);
  for (const name of Object.keys(scenarios)) {
    if (!EXPERIMENTS.test(name) && wanted(`${provider}/${name}`))
      queue.push({ folder: provider, name, label: `${provider}/${name}` });
  }
}
if (queue.length) {
  const clis = env.AGENT_CLIS ?? install('agent-clis');
  Object.assign(env, { CLAUDE_BIN: `${clis}/claude`, CODEX_BIN: `${clis}/codex` });
}
for (const [name, { cli }] of Object.entries((await import('./more/scenarios.mjs')).scenarios)) {
  if (!wanted(name) || !(options.all || options.only.includes(cli.name))) continue;
  env.MORE_AGENT_CLIS ??= install('more-agent-clis');
  queue.push({ folder: 'more', name, label: name });
}

/** Where only a hook proves a state, a monitor without hooks may report one of `unhooked` instead, with or without an alert. */
function judgeFairly(checkpoints, reports) {
  if (options.hooks) return judge(checkpoints, reports);
  const result = judge(
    checkpoints.map((c) => ({ ...c, also: [...(c.also ?? []), ...(c.unhooked ?? [])] })),
    reports,
  );
  return { ...result, missedAlerts: result.missedAlerts.filter((c) => !c.unhooked) };
}

async function play({ folder, name }) {
  const observer = [process.execPath, beside('observe.mjs'), options.hooks ? 'hooks' : 'plain', ...monitor];
  const rig = spawn(process.execPath, [beside(`${folder}/run.mjs`), 'live', name, '--', ...observer], {
    env,
  });
  const lines = [];
  const noise = [];
  for (const input of [rig.stdout, rig.stderr]) {
    createInterface({ input }).on('line', (line) =>
      /^\{.*"kind":"(truth|report)"/.test(line) ? lines.push(JSON.parse(line)) : noise.push(line),
    );
  }
  const [code] = await once(rig, 'close');
  if (code !== 0)
    return {
      broken: noise.slice(0, 12).join('\n    '),
      monitorFailed: noise.some((l) => l.startsWith('the monitor ')),
    };
  const checkpoints = lines.filter((l) => l.kind === 'truth').map((l) => ({ ...l, time: Date.parse(l.at) }));
  return judgeFairly(
    checkpoints,
    lines.filter((l) => l.kind === 'report'),
  );
}

const faults = (result) =>
  result.broken !== undefined
    ? [`did not run: ${result.broken}`]
    : [
        ...result.wrongStates.map(
          ({ checkpoint: c, got }) =>
            `screen ${c.state}${c.background ? ' with background work' : ''}, monitor ${got} (${c.note})`,
        ),
        ...result.missedAlerts.map((c) => `no alert for ${c.state} (${c.note})`),
        ...result.falseAlerts.map((a) => `an alert that was not due: ${a.state}`),
      ];

const results = [];
await Promise.all(
  Array.from({ length: Number(options.jobs) }, async () => {
    for (let scenario; (scenario = queue.shift());) {
      let result = await play(scenario);
      if (result.broken !== undefined && !result.monitorFailed) result = await play(scenario); // a busy machine can miss a screen
      results.push(result);
      const found = faults(result);
      console.log([`${found.length ? 'FAIL' : 'ok  '} ${scenario.label}`, ...found].join('\n    '));
    }
  }),
);

const played = results.filter((r) => r.broken === undefined);
const all = (key) => played.flatMap((r) => r[key]);
const total = played.reduce((sum, r) => sum + r.checkpoints, 0);
const passed = results.filter((r) => !faults(r).length).length;
function medianDelay(states) {
  const delays = all('delivered')
    .filter(({ checkpoint }) => states.includes(checkpoint.state) && !checkpoint.background)
    .map(({ checkpoint, alert }) => alert.time - (checkpoint.time - HOLD_MS))
    .sort((a, b) => a - b);
  return delays.length ? `${delays[delays.length >> 1]} ms` : 'none';
}
console.log(
  `screen to alert, median: wait ${medianDelay(['question', 'permission'])}, finish ${medianDelay(['finished'])}`,
);
console.log(
  `scenarios ${passed}/${results.length}, states ${total - all('wrongStates').length}/${total}, ` +
    `alerts ${all('delivered').length}/${all('delivered').length + all('missedAlerts').length}, false alerts ${all('falseAlerts').length}`,
);
process.exit(results.length && passed === results.length ? 0 : 1);
