// The modes of a rig's run.mjs: `list`, `record` and `live`. Each scenario plays in sandbox.mjs.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { HOME, launch } from './sandbox.mjs';

export function refuse(message) {
  console.error(message);
  process.exit(2);
}

/** Outside: does what the command line asks of the rig in `folder`. `extrasFor(scenario)` adds to the job of its inside.mjs. */
export async function runRig(folder, extrasFor) {
  const scenarioFile = path.resolve(process.env.RIG_SCENARIOS || path.join(folder, 'scenarios.mjs'));
  const { scenarios } = await import(scenarioFile);
  const [mode, scenario, ...rest] = process.argv.slice(2);
  const command = rest[0] === '--' ? rest.slice(1) : rest;

  if (mode === 'list') {
    for (const [name, { description }] of Object.entries(scenarios)) console.log(`${name}\t${description}`);
    return;
  }
  if (!(mode === 'record' || (mode === 'live' && command.length)))
    refuse('usage: run.mjs list | record <scenario> [file] | live <scenario> -- <command...>');
  if (!Object.hasOwn(scenarios, scenario)) refuse(`no scenario named "${scenario}": see run.mjs list`);
  const extras = extrasFor(scenarios[scenario]);
  const out = mode === 'record' ? path.resolve(rest[0] ?? `${scenario}.jsonl`) : undefined;
  if (out) {
    fs.mkdirSync(path.dirname(out), { recursive: true });
    fs.closeSync(fs.openSync(out, 'a'));
  }
  const code = await launch(path.join(folder, 'inside.mjs'), {
    scenarioFile,
    scenario,
    out,
    command,
    cwd: process.cwd(),
    path: process.env.PATH,
    keep: out
      ? [out]
      : command.filter((arg) => path.isAbsolute(arg) && !arg.startsWith(HOME) && fs.existsSync(arg)),
    awaitCommand: Boolean(process.env.RIG_AWAIT),
    leadMs: Number(process.env.RIG_LEAD_MS ?? 2000),
    debug: Boolean(process.env.RIG_DEBUG),
    ...extras,
  });
  if (out && !fs.statSync(out).size) fs.rmSync(out);
  process.exit(code);
}

async function live(job, play, env) {
  const [command, ...args] = job.command;
  const product = spawn(command, args, { cwd: job.cwd, env, stdio: ['ignore', 'inherit', 'inherit'] });
  const ended = once(product, 'exit');
  await once(product, 'spawn');
  await sleep(job.leadMs);
  const start = Date.now();
  await play((truth) =>
    console.log(
      JSON.stringify({ t: Date.now() - start, kind: 'truth', at: new Date().toISOString(), ...truth }),
    ),
  );
  await (job.awaitCommand ? ended : sleep(1000));
  if (product.exitCode || product.signalCode)
    throw new Error(`${command} ended with ${product.exitCode ?? product.signalCode}`);
  product.kill('SIGTERM');
  await Promise.race([ended, sleep(3000)]);
}

/** Inside: calls `record`, or `play(onTruth)` beside the job's command, and then ends the sandbox. */
export async function runJob(job, { record, play, commandEnv }) {
  try {
    await (job.out ? record() : live(job, play, commandEnv));
    process.exit(0);
  } catch (error) {
    console.error(`${job.scenario}: ${error.message}`);
    process.exit(1);
  }
}
