// The part that runs in the sandbox: sets up the home, then plays one scenario.
import fs from 'node:fs';
import path from 'node:path';
import { runJob } from '../modes.mjs';
import { HOME, PROJECT, SYSTEM_PATH, USER_ENV, commitProject, seal } from '../sandbox.mjs';
import { createDriver } from './driver.mjs';
import { startModel } from './model.mjs';
import { startRecorder } from './recorder.mjs';

const job = JSON.parse(process.argv[2]);
const { scenarios } = await import(job.scenarioFile);
const { cli, replies, steps, description } = scenarios[job.scenario];
const log = (text) => job.debug && console.error(text);
const BIN = `${HOME}/.local/bin`;
const env = { ...USER_ENV, PATH: `${BIN}:${path.dirname(process.execPath)}:${SYSTEM_PATH}`, ...cli.env };

function put(files) {
  for (const [name, content] of Object.entries(files)) {
    const file = path.resolve(HOME, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, typeof content === 'string' ? content : JSON.stringify(content, null, 2), {
      mode: file.endsWith('.sh') ? 0o755 : 0o644,
    });
  }
}

seal([import.meta.dirname, job.cwd, job.bin, fs.realpathSync(job.bin), process.execPath, ...job.keep]);
fs.mkdirSync(BIN, { recursive: true });
fs.symlinkSync(job.bin, `${BIN}/${cli.name}`);
put({
  [`${PROJECT}/cart.js`]: 'export const total = (items) => items.length;\n',
  [`${PROJECT}/test.sh`]: '#!/bin/sh\nsleep "$1" || exit\necho passed\n',
  [`${PROJECT}/deploy.sh`]: '#!/bin/sh\nsleep "$1"\necho deployed\n',
  ...cli.files,
});
commitProject(env);
const model = await startModel(replies, log);
const play = (onTruth) => createDriver({ cli, env, model, onTruth, log })(steps);

async function record() {
  if (job.hooks) put(cli.hooks);
  const start = Date.now();
  const recorder = startRecorder(cli, start);
  await play((truth) => recorder.add('truth', truth));
  const header = {
    kind: 'header',
    provider: cli.name,
    cliVersion: cli.version,
    scenario: job.scenario.split('/')[1],
    startedAt: new Date(start).toISOString(),
    description,
  };
  const text = [header, ...recorder.stop()].map((line) => `${JSON.stringify(line)}\n`).join('');
  fs.writeFileSync(job.out, text.replaceAll(path.resolve(job.bin, '../..'), '/usr/local/lib'));
}

await runJob(job, { record, play, commandEnv: { ...USER_ENV, PATH: `${BIN}:${job.path}` } });
