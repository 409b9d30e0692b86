// Plays our own scenarios on the real CLIs. usage: node test/live/run.js [group] [pattern]
import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { extendedRig } from './rig.js';

const cli = [process.execPath, path.resolve('out/cli.js')];

/** The start of a scenario's name says how the monitor is run for it. */
const GROUPS = {
  more: cli,
  late: ['sh', '-c', 'until [ -e /tmp/rig/go ]; do sleep 0.1; done; exec "$@"', 'sh', ...cli],
};

const [only, pattern = ''] = process.argv.slice(2);
const conformance = path.join(extendedRig(), 'conformance.mjs');
for (const [group, monitor] of Object.entries(GROUPS)) {
  if (only && only !== group) continue;
  const args = [conformance, '--jobs', '4', '--only', `/${group}-.*${pattern}`, '--', ...monitor];
  if (spawnSync(process.execPath, args, { stdio: 'inherit' }).status !== 0) process.exitCode = 1;
}
