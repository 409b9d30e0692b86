#!/usr/bin/env node
// Entry point: parses the command line, then re-enters through sandbox.mjs inside fresh namespaces.
import { spawnSync } from 'node:child_process';
import { mkdirSync, realpathSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

const scenarioFile = process.env.RIG_SCENARIOS ? resolve(process.env.RIG_SCENARIOS) : './scenarios.mjs';
const { scenarios } = await import(scenarioFile);

const rig = dirname(fileURLToPath(import.meta.url));
const [mode, name, ...rest] = process.argv.slice(2);

function usage(problem) {
  console.error(`${problem}
usage: run.mjs list
       CLAUDE_BIN=<cli> run.mjs record <scenario> [output folder]
       CLAUDE_BIN=<cli> run.mjs live <scenario> -- <command> [args...]`);
  process.exit(2);
}

function folder(path) {
  mkdirSync(resolve(path), { recursive: true });
  return realpathSync(path);
}

if (mode === 'list') {
  for (const [key, scenario] of Object.entries(scenarios)) console.log(`${key}\t${scenario.description}`);
  process.exit(0);
}
if (mode !== 'record' && mode !== 'live') usage('unknown mode');
if (!Object.hasOwn(scenarios, name)) usage(`unknown scenario: ${name}`);
if (!process.env.CLAUDE_BIN) usage('CLAUDE_BIN is not set');
if (mode === 'live' && (rest[0] !== '--' || rest.length < 2)) usage('live needs a command after --');

const job = {
  scenarioFile,
  name,
  rig,
  cwd: process.cwd(),
  bin: realpathSync(process.env.CLAUDE_BIN),
  out: mode === 'record' ? folder(rest[0] ?? 'recordings') : undefined,
  command: mode === 'live' ? rest.slice(1) : undefined,
  commandPath: process.env.PATH,
  warmupMs: Number(process.env.RIG_WARMUP_MS ?? 2000),
  awaitCommand: Boolean(process.env.RIG_AWAIT),
  holdMs: Number(process.env.RIG_HOLD_MS ?? 0),
  debug: process.env.RIG_DEBUG ? folder(process.env.RIG_DEBUG) : undefined,
};

// bash stays as pid 1 so that orphans get reaped; when it exits the kernel ends everything inside.
const result = spawnSync(
  'unshare',
  [
    ...(process.getuid() === 0 ? [] : ['-r']),
    '-n',
    '-m',
    '-p',
    '-f',
    '--mount-proc',
    '--kill-child',
    'env',
    '-i',
    'PATH=/usr/sbin:/usr/bin:/sbin:/bin',
    'bash',
    '-c',
    '"$@"; exit $?',
    'init',
    process.execPath,
    `${rig}/sandbox.mjs`,
    JSON.stringify(job),
  ],
  { stdio: ['ignore', 'inherit', 'inherit'] },
);
if (result.error) console.error(result.error.message);
process.exit(result.status ?? 1);
