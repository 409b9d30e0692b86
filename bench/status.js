import { execFileSync } from 'node:child_process';
import { environmentOf } from '../scripts/samples/home.js';
import { heavyHome, subagentHome, tenfoldHome, whileOpen } from './homes.js';
import { median, ms, report } from './statistics.js';
import { PRINT_PEAK, startWatch } from './watch.js';

const LINE = ['out/cli.js', 'status', '--line'];

/** Node's arguments for a look at the date of every file in these folders of the home. */
export const walkOf = (...roots) => [
  '--input-type=module',
  '-e',
  `import fs from 'node:fs';
  const walk = (folder) => fs.readdirSync(folder, { withFileTypes: true }).forEach((entry) =>
    entry.isDirectory() ? walk(folder + '/' + entry.name) : fs.statSync(folder + '/' + entry.name));
  for (const root of ${JSON.stringify(roots)}) walk(process.env.HOME + '/' + root);`,
];

const node = (home, args) =>
  execFileSync(process.execPath, args, { env: environmentOf(home), maxBuffer: Infinity });

export function peakMb(home, args) {
  const output = node(home, ['--import', PRINT_PEAK, ...args]).toString();
  return Number(output.trim().split('\n').at(-1)) / 1024;
}

/** The median time of each `[home, args]`. They take turns, so that a slow spell hits all alike. */
export function medians(runs, ...commands) {
  const rounds = Array.from({ length: runs }, () =>
    commands.map(([home, args]) => {
      const start = performance.now();
      node(home, args);
      return performance.now() - start;
    }),
  );
  return commands.map((_, column) => median(rounds.map((round) => round[column])));
}

export function reportRatio(figure, ours, baseline, goal) {
  const ratio = ours / baseline;
  report(
    figure,
    `${ms(ours)}, ${ratio.toFixed(1)}x`,
    ms(baseline),
    goal && `${goal}x`,
    goal && ratio <= goal,
  );
}

export function status() {
  return whileOpen(heavyHome(), async (home) => {
    const [line, full, usage, walk] = medians(
      21,
      [home, LINE],
      [home, ['out/cli.js', 'status']],
      [home, ['out/cli.js', 'usage']],
      [home, walkOf('.claude', '.codex')],
    );
    reportRatio('`status --line`, no monitor', line, walk, 3);
    const peak = peakMb(home, LINE);
    report('The same: peak memory', `${peak.toFixed(0)} MB`, '', '120 MB', peak < 120);
    reportRatio('`status`, no monitor', full, walk);
    reportRatio("`usage`, no monitor, which counts the day's tokens too", usage, walk);

    const watch = await startWatch(home);
    reportRatio('`status --line`, with a monitor', ...medians(41, [home, LINE], [home, ['-e', '0']]), 2);
    await watch.stop();
  });
}

export function subagents() {
  const times = medians(11, [subagentHome(1), LINE], [subagentHome(120), LINE]);
  reportRatio('240 subagents in one session, against as many in 120', ...times, 1.5);
}

export async function tenfold() {
  const times = await whileOpen(tenfoldHome(), (large) =>
    whileOpen(heavyHome(), (home) => medians(5, [large, LINE], [home, LINE])),
  );
  reportRatio('`status --line` on ten times the home', ...times, 10);
}
