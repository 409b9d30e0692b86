import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { onTestFinished } from 'vitest';
import { environmentOf } from '../../scripts/samples/home.js';

export const CLI = path.resolve('out/cli.js');

/** With no display, so that no test depends on what is in front. */
export const commandEnvironment = (home, more?) => ({
  ...environmentOf(home),
  DISPLAY: '',
  WAYLAND_DISPLAY: '',
  SWAYSOCK: '',
  HYPRLAND_INSTANCE_SIGNATURE: '',
  ...more,
});

export function turnlight(home, args, env?, input = '') {
  return new Promise((resolve) => {
    const child = execFile(
      process.execPath,
      [CLI, ...args],
      { env: commandEnvironment(home, env) },
      (error, stdout, stderr) => resolve({ code: error?.code ?? 0, stdout, stderr }),
    );
    child.stdin.end(input || undefined);
  });
}

export const statusOf = async (home, ...flags) =>
  JSON.parse((await turnlight(home, ['status', '--json', ...flags])).stdout);

export function startWatch(home, { args = ['watch', '--json'], nodeArgs = [], env = {} } = {}) {
  // On macOS and Windows the terminal that runs the tests is the samples' own, and may be in front.
  if (process.platform !== 'linux') {
    fs.mkdirSync(path.join(home, 'turnlight'), { recursive: true });
    fs.writeFileSync(path.join(home, 'turnlight/settings.json'), '{ "holdInFront": false }');
  }
  const child = spawn(process.execPath, [...nodeArgs, CLI, ...args], { env: commandEnvironment(home, env) });
  const exited = once(child, 'close');
  const lines = [];
  const errors = [];
  createInterface({ input: child.stdout }).on('line', (line) =>
    lines.push(args.includes('--json') ? JSON.parse(line) : line),
  );
  createInterface({ input: child.stderr }).on('line', (line) => errors.push(line));
  const kill = (signal = 'SIGKILL') => (child.kill(signal), exited);
  onTestFinished(() => kill());
  const alerts = () => lines.filter((line) => line.type === 'alert').map((line) => line.state);
  const stateOf = ({ id }) => lines.findLast((line) => line.type === 'state' && line.session === id)?.state;
  return { child, lines, errors, kill, alerts, stateOf };
}
