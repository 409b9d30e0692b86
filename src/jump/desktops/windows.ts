import { fileURLToPath } from 'node:url';
import { unlessFailing } from '../../system/files';
import {
  consoleWindow,
  foregroundWindow,
  idleMs,
  raiseWindow,
  windowsOf,
} from '../../system/os/windows-desktop';
import { ofNearestAncestor, type SessionProcess, type Tools } from '../session-process';
import type { Desktop } from '../terminal';
import { windowed } from './windowed';

/** A tab can be dragged to another window, but seldom is. A target lasts for a minute, and a jump makes its own. */
const consoles = new WeakMap<SessionProcess, Promise<number | undefined>>();

/** The native module is optional. */
function attempt<T>(call: () => T): Promise<T | undefined> {
  return Promise.resolve(unlessFailing(call));
}

/** The app has no console to lose. The command has, and asks a helper. */
async function consoleWindowOf(pid: number, { run }: Tools): Promise<number | undefined> {
  if (process.versions.electron) return attempt(() => consoleWindow(pid));
  const helper = fileURLToPath(new URL('console-window.mjs', import.meta.url));
  return (
    Number((await run(process.execPath, [helper, String(pid)], { timeoutMs: 10_000 })).stdout) || undefined
  );
}

export const windows: Desktop = {
  ...windowed<number>({
    advice: 'Windows did not bring its window forward. Look for it in the taskbar.',
    async candidates(target, tools) {
      // Ancestors do not lead to Windows Terminal when it is the default console, but the console does.
      if (!consoles.has(target)) consoles.set(target, consoleWindowOf(target.pid, tools));
      const window = await consoles.get(target);
      return window
        ? [window]
        : ofNearestAncestor(target, (pid) => unlessFailing(() => windowsOf(pid)) ?? []);
    },
    activate: async (window) => (await attempt(() => raiseWindow(window))) ?? false,
    active: () => attempt(foregroundWindow),
  }),
  idleMs: () => attempt(idleMs),
};
