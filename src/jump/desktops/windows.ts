import { fileURLToPath } from 'node:url';
import { win32 } from '../../system/win32';
import { ofNearestAncestor, type SessionProcess, type Tools } from '../session-process';
import type { Desktop } from '../terminal';
import { windowed } from './windowed';

/** A tab can be dragged to another window, but seldom is. A target lasts for a minute, and a jump makes its own. */
const consoles = new WeakMap<SessionProcess, Promise<number | undefined>>();

/** The app has no console to lose. The command has, and asks a helper. */
async function consoleWindowOf(pid: number, { run }: Tools): Promise<number | undefined> {
  if (process.versions.electron) return (await win32())?.consoleWindow(pid);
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
      const [window, api] = await Promise.all([consoles.get(target), win32()]);
      return window ? [window] : ofNearestAncestor(target, (pid) => api?.windowsOf(pid) ?? []);
    },
    activate: async (window) => (await win32())?.raise(window) ?? false,
    active: async () => (await win32())?.foregroundWindow(),
  }),
  idleMs: async () => (await win32())?.idleMs(),
};
