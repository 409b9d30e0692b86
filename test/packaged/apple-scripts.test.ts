// Compiling a script checks its words against the app's dictionary, so each terminal has to be installed.
import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { expect, test } from 'vitest';
import { TERMINALS } from '../../src/jump/terminals';
import { desk, TTY } from '../jump/desk';

test('every AppleScript is found, and on macOS compiles', async () => {
  const { machine, pid, calls } = desk({ platform: 'darwin', answers: { osascript: 'ok' } });
  const target = { pid, tty: TTY, env: {}, lineage: [] };
  for (const terminal of TERMINALS) {
    await terminal.focus?.(target, machine.system);
    await terminal.selected?.(target, machine.system);
  }
  const scripts = calls.filter(([program]) => program === 'osascript').map(([, , script]) => script);
  expect(scripts).toHaveLength(6);
  for (const script of process.platform === 'darwin' ? scripts : []) {
    const { status, stderr } = spawnSync('osacompile', [
      '-o',
      path.join(machine.home, 'out.scpt'),
      '-e',
      script,
    ]);
    expect(status, `${stderr}\n${script}`).toBe(0);
  }
});
