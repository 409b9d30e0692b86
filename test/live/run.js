// Plays our own scenarios on the real CLIs. usage: npm run test:live -- [group]  [pattern]
import { execFileSync, spawnSync } from 'node:child_process';
import path from 'node:path';
import { extendedRig } from './rig.js';

const [only, pattern = ''] = process.argv.slice(2);
const rig = extendedRig();
const cli = [process.execPath, path.resolve('out/cli.js')];
const output = (program) => execFileSync(program, { encoding: 'utf8' }).trim();

/** The rig judges the scenarios whose names match. */
function judged(names, monitor) {
  const args = ['--jobs', '5', '--only', `${names}.*${pattern}`, '--', ...monitor];
  return spawnSync(process.execPath, [path.join(rig, 'conformance.mjs'), ...args], { stdio: 'inherit' });
}

/** The rig opens the CLI, and a test file drives it and the app on a desktop beside it. */
function driven(provider) {
  const clis = output(path.join(rig, '../tools/agent-clis'));
  const env = { ...process.env, CLAUDE_BIN: `${clis}/claude`, CODEX_BIN: `${clis}/codex`, RIG_AWAIT: '1' };
  const electron = `ELECTRON_OVERRIDE_DIST_PATH=${output('test/tools/electron-runtime')}`;
  const vitest = ['node_modules/.bin/vitest', 'run', '--project=live', `live/${provider}`, '-t', pattern];
  const command = ['env', electron, 'NO_COLOR=1', 'test/tools/desktop', ...vitest];
  const args = [path.join(rig, provider, 'run.mjs'), 'live', 'driven', '--', ...command];
  return spawnSync(process.execPath, args, { env, stdio: 'inherit' });
}

const GROUPS = {
  more: () => judged('/more-', cli),
  late: () =>
    judged('/late-', ['sh', '-c', 'until [ -e /tmp/rig/go ]; do sleep 0.1; done; exec "$@"', 'sh', ...cli]),
  // All of the rig's own scenarios.
  approvals: () =>
    judged('/(?!more-|late-|driven)', [
      'sh',
      '-c',
      '"$1" "$2" hooks install --approvals --yes >&2 && exec "$@"',
      'sh',
      ...cli,
    ]),
  claude: () => driven('claude'),
  codex: () => driven('codex'),
};

for (const [group, play] of Object.entries(GROUPS)) {
  if ((!only || only === group) && play().status !== 0) process.exitCode = 1;
}
