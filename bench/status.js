import { execFileSync } from 'node:child_process';
import { environmentOf } from '../scripts/samples/home.js';
import { median, ms, report } from './statistics.js';

const RUNS = 21;
const WALK = `
  import fs from 'node:fs';
  const walk = (folder) => fs.readdirSync(folder, { withFileTypes: true }).forEach((entry) =>
    entry.isDirectory() ? walk(folder + '/' + entry.name) : fs.statSync(folder + '/' + entry.name));
  for (const root of ['.claude', '.codex']) walk(process.env.HOME + '/' + root);`;

function timed(home, args) {
  const start = performance.now();
  execFileSync(process.execPath, args, { env: environmentOf(home) });
  return performance.now() - start;
}

export function status(home, size) {
  const runs = Array.from({ length: RUNS }, () => [
    timed(home, ['out/cli.js', 'status']),
    timed(home, ['--input-type=module', '-e', WALK]),
  ]);
  const [ours, walk] = [0, 1].map((column) => median(runs.map((run) => run[column])));
  const ratio = ours / walk;
  report(`\`status\`, ${size} sessions`, `${ms(ours)}, ${ratio.toFixed(1)}x`, ms(walk), '3x', ratio <= 3);
}
