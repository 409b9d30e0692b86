// Runs inside the namespaces: builds a throwaway home, then plays one scenario. Started by run.mjs only.
import { execFileSync, spawn } from 'node:child_process';
import fs from 'node:fs';
import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { play } from './driver.mjs';
import { startModel } from './model.mjs';
import { HOME, HOOK_EVENTS, MODEL_URL, PROJECT, SPOOL } from './constants.mjs';
import { startRecorder } from './recorder.mjs';
import { scrub } from './scrub.mjs';

if (process.ppid !== 1 || process.pid > 10) throw new Error('not in a fresh pid namespace: use run.mjs');
const job = JSON.parse(process.argv[2]);
const { scenarios } = await import(job.scenarioFile);
const scenario = scenarios[job.name];
const run = (file, ...args) => execFileSync(file, args, { encoding: 'utf8' });
const jsonLines = (rows) => rows.map((row) => `${JSON.stringify(row)}\n`).join('');

function put(path, content, mode = 0o644) {
  fs.mkdirSync(dirname(path), { recursive: true });
  fs.writeFileSync(path, typeof content === 'string' ? content : JSON.stringify(content, null, 2), { mode });
}

// Covers `dir` with an empty tmpfs, keeping only the child folders that this run needs.
function veil(dir) {
  if (!fs.existsSync(dir)) return;
  const needed = [job.rig, job.cwd, job.bin, job.out, job.debug, process.execPath];
  const kept = new Set(
    needed.filter((p) => p?.startsWith(`${dir}/`)).map((p) => p.slice(dir.length + 1).split('/')[0]),
  );
  if (dir === '/home' && kept.has('dev'))
    throw new Error(`the rig needs ${HOME} for itself: run it from elsewhere`);
  run('mount', '-t', 'tmpfs', 'tmpfs', '/mnt');
  for (const child of kept) {
    fs.mkdirSync(`/mnt/${child}`);
    run('mount', '--rbind', `${dir}/${child}`, `/mnt/${child}`);
  }
  run('mount', '-n', '--move', '/mnt', dir);
}

run('ip', 'link', 'set', 'lo', 'up');
['/home', '/root', '/tmp'].forEach(veil);

const model = await startModel(scenario.model ?? {});
const dummyKey = 'dummy-key-for-the-scripted-model';
const baseEnv = { HOME, USER: 'dev', SHELL: '/bin/bash', LANG: 'C.UTF-8', TERM: 'xterm-256color' };
const env = {
  ...baseEnv,
  PATH: `${HOME}/.local/bin:${dirname(process.execPath)}:/usr/bin:/bin`,
  ANTHROPIC_BASE_URL: MODEL_URL,
  ...(scenario.subscription ? {} : { ANTHROPIC_API_KEY: dummyKey }),
  DISABLE_AUTOUPDATER: '1',
  CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
  CLAUDE_CODE_DISABLE_OFFICIAL_MARKETPLACE_AUTOINSTALL: '1',
  ...scenario.env,
};

fs.mkdirSync(`${HOME}/.local/bin`, { recursive: true });
fs.symlinkSync(job.bin, `${HOME}/.local/bin/claude`);
const cliVersion = execFileSync(job.bin, ['--version'], { env, encoding: 'utf8' }).split(' ')[0];
put(`${PROJECT}/README.md`, '# shop\n');
put(
  `${PROJECT}/cart.js`,
  'export const total = (items) => items.reduce((sum, item) => sum + item.price, 0);\n',
);
put(`${PROJECT}/test.sh`, '#!/bin/sh\nsleep "${1:-1}"\necho "12 tests passed"\n', 0o755);
put(`${PROJECT}/deploy.sh`, '#!/bin/sh\nsleep "${1:-1}"\necho "deployed"\n', 0o755);
for (const [path, content] of Object.entries(scenario.files ?? {})) put(`${PROJECT}/${path}`, content, 0o755);
put(`${HOME}/.claude.json`, {
  hasCompletedOnboarding: true,
  lastOnboardingVersion: cliVersion,
  lastReleaseNotesSeen: cliVersion,
  theme: 'dark',
  customApiKeyResponses: { approved: [dummyKey.slice(-20)], rejected: [] },
  projects: { [PROJECT]: { hasTrustDialogAccepted: true, hasCompletedProjectOnboarding: true } },
});
if (scenario.subscription) {
  const scopes = ['user:inference', 'user:profile'];
  put(
    `${HOME}/.claude/.credentials.json`,
    {
      claudeAiOauth: {
        accessToken: 'dummy',
        refreshToken: null,
        expiresAt: Date.now() + 864e5,
        scopes,
        subscriptionType: 'pro',
      },
    },
    0o600,
  );
}

// The rig's hooks live in the project settings, which leaves ~/.claude/settings.json to the product under test.
fs.mkdirSync(`${SPOOL}/hooks`, { recursive: true });
put(
  `${SPOOL}/hook.sh`,
  `#!/bin/sh\nf=${SPOOL}/hooks/$$\n{ echo "$1"; cat; } >"$f.part" && mv "$f.part" "$f.hook"\nexit 0\n`,
  0o755,
);
const hooks = {};
if (scenario.observeHooks !== false) {
  for (const event of HOOK_EVENTS)
    hooks[event] = [{ hooks: [{ type: 'command', command: `${SPOOL}/hook.sh $PPID` }] }];
}
for (const [event, extra] of Object.entries(scenario.hooks ?? {}))
  (hooks[event] ??= []).push({ hooks: extra });
put(`${PROJECT}/.claude/settings.local.json`, {
  permissions: { defaultMode: 'default', allow: ['Bash(./test.sh:*)'] },
  hooks,
  ...scenario.settings,
});
put(`${HOME}/.claude/settings.json`, { disableDeepLinkRegistration: 'disable' });

let failure;
let ended;
if (job.command) {
  const product = spawn(job.command[0], job.command.slice(1), {
    cwd: job.cwd,
    env: { ...baseEnv, PATH: `${HOME}/.local/bin:${job.commandPath}` },
    stdio: ['ignore', 2, 2],
  });
  product.on('error', (error) => (failure = error));
  product.on('exit', (code, signal) => {
    if (code !== 0) failure = new Error(`the command ended with ${signal ?? code}`);
  });
  ended = new Promise((resolve) => product.on('exit', resolve));
  await sleep(job.warmupMs);
}

const recorder = startRecorder();
const screens = [];
try {
  if (failure) throw failure;
  await play(scenario.steps, {
    env,
    model,
    recorder,
    holdMs: job.holdMs,
    onScreen: (label, text) => screens.push(`===== ${recorder.now()} ${label}\n${text}\n`),
    onTruth: (truth) => {
      const line = recorder.add({ kind: 'truth', ...truth });
      if (job.command) console.log(JSON.stringify({ ...line, at: new Date().toISOString() }));
    },
  });
  if (job.awaitCommand) await ended;
} catch (error) {
  failure = error;
}

const { startedAt, events } = recorder.stop();
const header = {
  kind: 'header',
  provider: 'claude',
  cliVersion,
  scenario: job.name,
  startedAt,
  description: scenario.description,
};
if (job.debug) {
  put(`${job.debug}/${job.name}.raw.jsonl`, jsonLines([header, ...events]));
  put(`${job.debug}/${job.name}.requests.jsonl`, jsonLines(model.log));
  put(`${job.debug}/${job.name}.screens.txt`, screens.join(''));
}
if (failure) console.error(`${job.name}: ${failure.message}`);
else if (job.out) put(`${job.out}/${job.name}.jsonl`, jsonLines([header, ...scrub(events, job.bin)]));
process.exit(failure ? 1 : 0);
