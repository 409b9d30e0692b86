import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { CodexSample } from '../scripts/samples/codex.js';
import { environmentOf } from '../scripts/samples/home.js';
import { benchHome } from './homes.js';
import { median, ms, percentile, report } from './statistics.js';

const SESSIONS = 50;
const BARE_WATCH = `for (const [id, file] of JSON.parse(process.argv[1]))
  require('fs').watch(file, () => console.log(JSON.stringify({ type: 'state', session: id })));`;
const DEAF = `data:text/javascript,import fs from 'node:fs'; import { syncBuiltinESMExports } from 'node:module';
  const { watch } = fs; fs.watch = (path) => Object.assign(watch(path), { emit() {} }); syncBuiltinESMExports();`;

/** Resolves with the time at which a program prints its next line about a session. */
function listenTo(home, args) {
  const child = spawn(process.execPath, args, { env: { ...environmentOf(home), DISPLAY: '' } });
  const waiting = new Map();
  createInterface({ input: child.stdout }).on('line', (text) => {
    const { type, session } = JSON.parse(text);
    if (type === 'state') waiting.get(session)?.(performance.now());
  });
  return {
    next: ({ id }) => new Promise((resolve) => waiting.set(id, resolve)),
    stop: () => (child.kill(), once(child, 'exit')),
  };
}

/** Each session writes five records a second. One after another ends or begins a turn, which is timed. */
async function measure({ changes, nodeArgs = [], afterWrite = () => undefined }) {
  const home = benchHome();
  const samples = Array.from({ length: SESSIONS }, () => new CodexSample(home).prompt('Go.'));
  samples.forEach(afterWrite);
  const ours = listenTo(home, [...nodeArgs, 'out/cli.js', 'watch', '--json']);
  const bare = listenTo(home, ['-e', BARE_WATCH, JSON.stringify(samples.map(({ id, file }) => [id, file]))]);
  await sleep(2000);

  let timedSample;
  let turn = 0;
  const chatter = setInterval(() => {
    const sample = samples[turn++ % SESSIONS];
    if (sample !== timedSample) afterWrite(sample.ended ? sample.usage() : sample.result('x'.repeat(2000)));
  }, 200 / SESSIONS);
  const delays = [];
  for (let index = 0; index < changes; index += 1) {
    const sample = (timedSample = samples[index % SESSIONS]);
    await sleep(20 + Math.random() * 30);
    const heard = Promise.all([ours.next(sample), bare.next(sample)]);
    const start = performance.now();
    afterWrite(sample.ended ? sample.prompt('Go.') : sample.finish());
    sample.ended = !sample.ended;
    delays.push((await heard).map((time) => time - start));
  }
  clearInterval(chatter);
  await Promise.all([ours.stop(), bare.stop()]);
  return [0, 1].map((column) => delays.map((delay) => delay[column]));
}

export async function latency() {
  const [ours, bare] = await measure({ changes: 500 });
  for (const [name, share, margin] of [
    ['median', 0.5, 25],
    ['99th percentile', 0.99, 150],
  ]) {
    const [mine, theirs] = [percentile(ours, share), percentile(bare, share)];
    report(
      `Write to published state, ${name}`,
      ms(mine),
      ms(theirs),
      `+${margin} ms`,
      mine - theirs <= margin,
    );
  }

  const frozen = new Date();
  const afterWrite = ({ file }) => fs.utimesSync(file, frozen, frozen);
  const [polled] = await measure({ changes: 60, nodeArgs: ['--import', DEAF], afterWrite });
  const worst = Math.max(...polled);
  const figure = `${ms(median(polled))}, at worst ${ms(worst)}`;
  report('The same with no events and a frozen mtime', figure, 'a poll of 0.5 to 1 s', '1.1 s', worst < 1100);
}
