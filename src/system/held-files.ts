import { blockFor } from './clock';
import { codeOf } from './files';

const TRIES = 20;
const PAUSE_MS = 10;
const HELD = ['EPERM', 'EBUSY', 'EACCES'];

/**
 * Renames or removes a file that has just been written. On Windows a virus scanner may hold such a file for a
 * moment, so the action is tried again for up to 0.2 s.
 */
export function retryWhileHeld(platform: NodeJS.Platform, action: () => void): void {
  for (let tries = 1; ; tries += 1) {
    try {
      return action();
    } catch (error) {
      if (platform !== 'win32' || tries === TRIES || !HELD.includes(codeOf(error) ?? '')) throw error;
      blockFor(PAUSE_MS);
    }
  }
}
