import fs from 'node:fs';
import { ClaudeSample } from '../scripts/samples/claude.js';
import { CodexSample } from '../scripts/samples/codex.js';
import { throwawayHome } from '../scripts/samples/home.js';

const YEAR = 365 * 86_400_000;
const PROJECTS = 200;
const OUTPUT = 'A line of the output of some tool.\n'.repeat(40);

const homes = [];
process.on('exit', () => homes.forEach((home) => fs.rmSync(home, { recursive: true, force: true })));

export function benchHome() {
  const home = throwawayHome();
  fs.mkdirSync(`${home}/turnlight`);
  fs.writeFileSync(`${home}/turnlight/welcomed`, '');
  homes.push(home);
  return home;
}

function dated({ file }, at) {
  fs.utimesSync(file, new Date(at), new Date(at));
}

/** A session of yesterday whose transcript has grown to this many bytes. */
function giant(home, bytes) {
  const at = Date.now() - 86_400_000;
  const sample = new ClaudeSample(home, { pid: null, now: () => at });
  sample.prompt('Go on.').call('Bash', { command: 'make' }).result(OUTPUT.repeat(20)).finish();
  const block = Buffer.from(fs.readFileSync(sample.file, 'utf8').repeat(1000));
  for (let size = 0; size < bytes; size += block.length) fs.appendFileSync(sample.file, block);
  dated(sample.prompt('Once more.').finish(), at);
}

/** Closed sessions spread evenly over a year, seven in ten Claude Code's, and one transcript of 2 GB. */
export function historyHome(count) {
  const home = benchHome();
  for (let index = 0; index < count; index += 1) {
    const at = Date.now() - 7_200_000 - (index / count) * YEAR;
    const options = {
      cwd: `/src/project-${(index * 7) % PROJECTS}`,
      title: `Task ${index}`,
      now: () => at,
      pid: null,
    };
    const sample = new (index % 10 < 7 ? ClaudeSample : CodexSample)(home, options).prompt('Do the task.');
    for (let call = 0; call < 3; call += 1) sample.call('Bash', { command: 'make' }).result(OUTPUT);
    dated(sample.finish(), at);
  }
  giant(home, 2 ** 31);
  return home;
}
