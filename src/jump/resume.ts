import fs from 'node:fs';
import path from 'node:path';
import type { Invocation } from '../core/location';
import { writePrivateFile } from '../system/private-files';
import { powerShellWord, shellWord } from '../system/quoting';
import type { Tools } from './session-process';

/** Each with the words that come before a command. */
const LINUX_TERMINALS = [
  ['xdg-terminal-exec'],
  ['gnome-terminal', '--'],
  ['konsole', '-e'],
  ['x-terminal-emulator', '-e'],
  ['xterm', '-e'],
];

/** For the user's own shell: PowerShell on Windows. */
export function commandLine({ argv, cwd, env }: Invocation, platform: NodeJS.Platform): string {
  const variables = Object.entries(env);
  if (platform === 'win32') {
    const settings = variables.map(([name, value]) => `$env:${name} = ${powerShellWord(value)}`);
    return [
      ...(cwd ? [`Set-Location -LiteralPath ${powerShellWord(cwd)}`] : []),
      ...settings,
      argv.map(powerShellWord).join(' '),
    ].join('; ');
  }
  const words = [...variables.map(([name, value]) => `${name}=${shellWord(value)}`), ...argv.map(shellWord)];
  return `${cwd ? `cd ${shellWord(cwd)} && ` : ''}${words.join(' ')}`;
}

/** Opens a new terminal that runs the command. No existing one is typed into. */
export async function runInNewTerminal(
  invocation: Invocation,
  { places, run, launch, files }: Tools,
): Promise<boolean> {
  const { platform, env, data } = places;
  if (invocation.cwd && !files.stat(invocation.cwd)) throw new Error(`its folder is gone: ${invocation.cwd}`);
  // The folder and variables are inherited, so cmd sees only plain words. Only `start` gives it a console.
  if (platform === 'win32')
    return launch(
      'cmd.exe',
      ['/d', '/c', 'start', '', 'cmd.exe', '/d', '/k', ...invocation.argv],
      invocation,
    );

  const line = commandLine(invocation, platform);
  if (platform === 'darwin') {
    const script = path.join(data, 'resume.command');
    writePrivateFile(script, `#!/bin/sh\n${line}\n`);
    fs.chmodSync(script, 0o700);
    return (await run('/usr/bin/open', [script])).ok;
  }
  // An interactive login shell has the PATH that the CLI is on.
  const shell = [env.SHELL || '/bin/sh', '-l', '-i', '-c', line];
  if (env.TMUX && (await run('tmux', ['new-window', ...shell])).ok) return true;
  if (!env.DISPLAY && !env.WAYLAND_DISPLAY) return false;
  for (const [terminal = '', ...flags] of [
    ...(env.TERMINAL ? [[env.TERMINAL, '-e']] : []),
    ...LINUX_TERMINALS,
  ]) {
    if (await launch(terminal, [...flags, ...shell])) return true;
  }
  return false;
}
