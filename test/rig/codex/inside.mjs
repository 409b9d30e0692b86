// The part that runs in the sandbox: sets up the home, then plays one scenario.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { runJob } from '../modes.mjs';
import { PROJECT, RIG_TMP, SYSTEM_PATH, USER_ENV, commitProject, seal } from '../sandbox.mjs';
import { createDriver } from './driver.mjs';
import { MODEL_URL, startModel } from './model.mjs';
import { CODEX_HOME, startRecorder } from './recorder.mjs';
import { scrub } from './scrub.mjs';

const HOOK_EVENTS = [
  'SessionStart',
  'SessionEnd',
  'UserPromptSubmit',
  'PreModelRequest',
  'PostModelRequest',
  'PreToolUse',
  'PermissionRequest',
  'PostToolUse',
  'PreCompact',
  'PostCompact',
  'SubagentStart',
  'SubagentStop',
  'Stop',
  'Interrupt',
];
const HOOK = `${RIG_TMP}/rig-hook`;

const job = JSON.parse(process.argv[2]);
const { scenarios } = await import(job.scenarioFile);
const scenario = scenarios[job.scenario];
const here = import.meta.dirname;
const log = (text) => job.debug && console.error(text);
const env = { ...USER_ENV, MOCK_API_KEY: 'dummy', PATH: `${path.dirname(process.execPath)}:${SYSTEM_PATH}` };

seal([here, job.cwd, job.codexBin, fs.realpathSync(job.codexBin), process.execPath, ...job.keep]);
fs.writeFileSync(`${PROJECT}/cart.js`, 'export const total = (items) => items.length;\n');
commitProject(env);
fs.mkdirSync(CODEX_HOME);
fs.writeFileSync(
  `${CODEX_HOME}/config.toml`,
  `model_provider = "mock"
check_for_update_on_startup = false
${job.out ? `notify = ["${HOOK}", "notify"]` : ''}
${scenario.config ?? ''}
[analytics]
enabled = false
[features] # these would try to reach the vendor
plugins = false
apps = false
daemon_updates = false
[tui]
show_tooltips = false
status_line = ["model", "thread-id"]
[model_providers.mock]
name = "mock"
base_url = "${MODEL_URL}"
env_key = "MOCK_API_KEY"
wire_api = "responses"
[projects."${PROJECT}"]
trust_level = "trusted"
`,
);
if (!scenario.offline) await startModel(scenario.model, log);

const play = (onTruth) => createDriver({ env, codexBin: job.codexBin, onTruth, log })(scenario.steps);

async function record() {
  fs.mkdirSync(`${RIG_TMP}/hooks`);
  fs.copyFileSync(`${here}/hook.sh`, HOOK);
  fs.chmodSync(HOOK, 0o755);
  const hooks = Object.fromEntries(
    HOOK_EVENTS.map((event) => [event, [{ hooks: [{ type: 'command', command: `${HOOK} ${event}` }] }]]),
  );
  fs.writeFileSync(`${CODEX_HOME}/hooks.json`, JSON.stringify({ hooks }));
  const cliVersion = execFileSync(job.codexBin, ['--version'], { env, encoding: 'utf8' })
    .trim()
    .split(' ')
    .at(-1);
  const start = Date.now();
  const recorder = startRecorder();
  await play((truth) => recorder.add('truth', truth));
  const header = {
    kind: 'header',
    provider: 'codex',
    cliVersion,
    scenario: job.scenario,
    startedAt: new Date(start).toISOString(),
    description: scenario.description,
  };
  const lines = recorder.stop().map(({ at, ...event }) => scrub({ t: at - start, ...event }, job.codexBin));
  fs.writeFileSync(job.out, `${[JSON.stringify(header), ...lines].join('\n')}\n`);
}

await runJob(job, { record, play, commandEnv: { ...env, PATH: job.path } });
