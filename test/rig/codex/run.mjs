#!/usr/bin/env node
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { launch } from './sandbox.mjs';

const scenarioFile = process.env.RIG_SCENARIOS ? path.resolve(process.env.RIG_SCENARIOS) : './scenarios.mjs';
const { scenarios } = await import(scenarioFile);

const [mode, scenario, ...rest] = process.argv.slice(2);
const command = rest[0] === '--' ? rest.slice(1) : rest;
const stop = (message) => {
  console.error(message);
  process.exit(2);
};

if (mode === 'list') {
  for (const [name, { description }] of Object.entries(scenarios)) console.log(`${name}\t${description}`);
} else {
  if (!(mode === 'record' || (mode === 'live' && command.length)))
    stop('usage: run.mjs list | record <scenario> [file] | live <scenario> -- <command...>');
  if (!Object.hasOwn(scenarios, scenario)) stop(`no scenario named "${scenario}": see run.mjs list`);
  if (!fs.existsSync(process.env.CODEX_BIN ?? '')) stop('set CODEX_BIN to the path of the codex executable');
  const out = mode === 'record' ? path.resolve(rest[0] ?? `${scenario}.jsonl`) : undefined;
  if (out) {
    fs.mkdirSync(path.dirname(out), { recursive: true });
    fs.closeSync(fs.openSync(out, 'a'));
  }
  const code = await launch(fileURLToPath(new URL('inside.mjs', import.meta.url)), {
    mode,
    scenarioFile,
    scenario,
    out,
    command,
    codexBin: path.resolve(process.env.CODEX_BIN),
    cwd: process.cwd(),
    path: process.env.PATH,
    keep: out
      ? [out]
      : command.filter((arg) => path.isAbsolute(arg) && !arg.startsWith('/home/dev') && fs.existsSync(arg)),
    awaitCommand: Boolean(process.env.RIG_AWAIT),
    leadMs: Number(process.env.RIG_LEAD_MS ?? 2000),
    debug: Boolean(process.env.RIG_DEBUG),
  });
  if (out && !fs.statSync(out).size) fs.rmSync(out);
  process.exit(code);
}
