import { spawn } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import Database from 'libsql';
import { OpenCodeSample } from '../scripts/samples/opencode.js';
import { AGENTS, agentsHome, homeWithOnly } from './agent-homes.js';
import { run, turnlight } from './history.js';
import { benchHome } from './homes.js';
import { BARE_WATCH } from './latency.js';
import { median, ms, percentile, report } from './statistics.js';
import { medians, peakMb, reportRatio, walkOf } from './status.js';
import { startWatch } from './watch.js';

const STATUS = ['out/cli.js', 'status'];
const READ_SESSIONS = [
  '-e',
  `new (require('libsql'))(process.env.HOME + '/${AGENTS.OpenCode.root}/opencode.db').prepare('SELECT * FROM session').all()`,
];
/** As long as the app's. About 50 s after the start, V8 clears away the garbage of loading. */
const WARM_UP_MS = 90_000;
const IDLE_MS = 60_000;
const CHANGES = 100;
const MS_PER_PART = 20;

const percent = (share) => `${(100 * share).toFixed(2)}%`;
const mb = (size) => `${size.toFixed(0)} MB`;

/** The share of a core that each watch takes while `work` runs. */
async function cpuDuring(watches, work) {
  const start = performance.now();
  const before = watches.map((watch) => watch.cpuMs());
  await work();
  return watches.map((watch, index) => (watch.cpuMs() - before[index]) / (performance.now() - start));
}

function status(usual, tenfold) {
  for (const [name, agent] of Object.entries(AGENTS)) {
    const [bare, against] =
      agent === AGENTS.OpenCode ? [READ_SESSIONS, 'a read of its sessions'] : [walkOf(agent.root), 'a walk'];
    const [small, large] = [usual, tenfold].map((home) => homeWithOnly(agent, home));
    const times = medians(3, [small, STATUS], [small, bare], [large, STATUS], [large, bare]);
    reportRatio(`${name}: \`status\`, no monitor, against ${against}`, ...times.slice(0, 2));
    reportRatio('The same, on ten times the sessions', ...times.slice(2));
    const peaks = (args) => [small, large].map((home) => mb(peakMb(home, args))).join(', ');
    report('The same: peak memory of each', peaks(STATUS), peaks(bare));
  }
}

async function history({ home, tokens }) {
  const roots = Object.values(AGENTS).map(({ root }) => path.join(home, root));
  const grep = await run(home, ['grep', '-rilF', 'Zeppelin', ...roots]);
  const search = await run(home, turnlight('search', 'Zeppelin'));
  reportRatio('All three: `search`, against `grep -rilF`', search.time, grep.time);
  const year = turnlight('usage', '--since', '2y', '--by', 'day', '--json');
  const first = await run(home, year);
  const again = await run(home, year);
  reportRatio("A year's `usage`, the first time, against the same `grep`", first.time, grep.time);
  reportRatio('The same, again', again.time, grep.time);
  report('Peak memory of `search` and of `usage`', `${mb(search.peak)}, ${mb(first.peak)}`, '');
  const counted = JSON.parse(first.output).total.tokens.total;
  report('Tokens, against those generated', String(counted), String(tokens), 'equal', counted === tokens);
}

/** One session writes a command's output without pause, while another begins and ends turns, which is timed. */
async function stream(writer, cwd, watches) {
  const commits = [];
  const timed = (write) => {
    const start = performance.now();
    write();
    commits.push(performance.now() - start);
  };
  const [busy, turning] = ['Streams', 'Turns'].map((title) => {
    const session = writer.session({ cwd }, { title });
    writer.log('stream', `loop session.id=${session.id} step=0`);
    return session;
  });
  const reply = (parentID, fields) => ({ role: 'assistant', parentID, modelID: 'mock', ...fields });
  const finished = (prompt) => reply(prompt, { finish: 'stop', time: { completed: Date.now() } });
  const begin = ({ id }) => writer.saveMessage(id, { role: 'user' });

  const busyPrompt = begin(busy);
  const message = writer.saveMessage(busy.id, reply(busyPrompt));
  const part = writer.newId('prt');
  const parts = setInterval(() => {
    const metadata = { output: 'ok\n'.repeat(10 * (commits.length % 1000)) };
    const state = { status: 'running', input: { command: 'npm test' }, metadata };
    timed(() => writer.savePart(busy.id, message, { type: 'tool', tool: 'bash', state }, part));
  }, MS_PER_PART);
  let prompt = begin(turning);
  await sleep(1000);

  const delays = watches.map(() => []);
  const cpu = await cpuDuring(watches, async () => {
    for (let index = 0; index < CHANGES; index += 1) {
      await sleep(80 + Math.random() * 40);
      const heard = Promise.all(watches.map((watch) => watch.next({ id: watch.names ?? turning.id })));
      const start = performance.now();
      timed(() => (index % 2 ? (prompt = begin(turning)) : writer.saveMessage(turning.id, finished(prompt))));
      for (const [place, time] of (await heard).entries()) delays[place].push(time - start);
    }
  });
  clearInterval(parts);
  writer.saveMessage(busy.id, finished(busyPrompt));
  writer.saveMessage(turning.id, finished(prompt));
  return { delays, cpu, worstCommit: Math.max(...commits) };
}

async function watching(home) {
  const root = path.join(home, AGENTS.OpenCode.root);
  const writer = new OpenCodeSample(home, { Database });
  const [ours, empty] = await Promise.all([startWatch(home), startWatch(benchHome())]);
  await sleep(WARM_UP_MS);
  const idle = await cpuDuring([ours, empty], () => sleep(IDLE_MS));
  const atRest = '`watch` at rest on ten times the sessions: CPU, against an empty home';
  report(atRest, ...idle.map(percent), '0.3%', idle[0] <= 0.003);
  await empty.stop();

  const wal = JSON.stringify([['wal', `${root}/opencode.db-wal`]]);
  const bare = { ...(await startWatch(home, ['-e', BARE_WATCH, wal])), names: 'wal' };
  fs.copyFileSync('/bin/sleep', `${home}/opencode`);
  const standIn = spawn(`${home}/opencode`, ['600'], { cwd: home, stdio: 'ignore' });
  writer.logStart('stream', home);
  const { delays, cpu, worstCommit } = await stream(writer, home, [ours, bare]);
  await Promise.all([ours.stop(), bare.stop()]);
  const alone = await stream(writer, home, []);
  standIn.kill();
  writer.database.close();

  const figure = `OpenCode writing ${1000 / MS_PER_PART} parts a second: write to state, median`;
  report(figure, ...delays.map((each) => ms(median(each))));
  const [mine, theirs] = delays.map((each) => percentile(each, 0.95));
  report('The same, 95th percentile', ms(mine), ms(theirs), '+50 ms', mine - theirs <= 50);
  report('The same: CPU', ...cpu.map(percent), '10%', cpu[0] <= 0.1);
  report("The writer's slowest commit, against no monitor", ms(worstCommit), ms(alone.worstCommit));
}

/** Copilot CLI, OpenCode and Gemini CLI. */
export async function agents() {
  const usual = agentsHome(1);
  const tenfold = agentsHome(10);
  status(usual.home, tenfold.home);
  await history(usual);
  await watching(tenfold.home);
  for (const { home } of [usual, tenfold]) fs.rmSync(home, { recursive: true });
}
