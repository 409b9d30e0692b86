import { spawn, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { environmentOf } from '../../scripts/samples/home.js';
import { sh } from './desktop';

export const isInstalled = (program) => spawnSync('which', [program]).status === 0;
export const frontTitle = () =>
  spawnSync('xdotool', ['getactivewindow', 'getwindowname']).stdout.toString().trim();

export function start(home, [program, ...args], env = {}) {
  const child = spawn(program, args, { env: { ...environmentOf(home), ...env }, stdio: 'ignore', cwd: home });
  onTestFinished(() => void child.kill());
  return child;
}

/** A command that stands in for a CLI: it names its window, notes its pid and stays. */
export function standIn(home, name) {
  const script = path.join(home, `${name}.sh`);
  const pidFile = path.join(home, `${name}.pid`);
  const lines = ['#!/bin/sh', `printf '\\033]0;${name}\\007'`, `echo $$ > ${pidFile}`, 'exec sleep 300'];
  fs.writeFileSync(script, lines.join('\n'), { mode: 0o755 });
  async function pid() {
    const read = () => (fs.existsSync(pidFile) ? Number(fs.readFileSync(pidFile, 'utf8')) : 0);
    await expect.poll(read).toBeGreaterThan(0);
    onTestFinished(() => void spawnSync('kill', [String(read())]));
    return read();
  }
  return { script, pid };
}

export async function openXterm(home, title, command = ['sleep', '300']) {
  start(home, ['xterm', '-T', title, '-fa', 'Mono', '-fs', '7', '-geometry', '150x51', '-e', ...command]);
  await expect.poll(frontTitle).toBe(title);
}

export async function bringToFront(title) {
  sh('wmctrl', '-F', '-a', title);
  await expect.poll(frontTitle).toBe(title);
}
