import type { Run } from '../system/run';
import { win32 } from '../system/win32';
import { asset } from './assets';
import type { Sound } from './notices';

/** macOS plays these with the notification, and so keeps quiet under Focus. */
export const MAC_SOUNDS: Record<Sound, string> = { wait: 'Ping', finish: 'Glass' };

/** Elsewhere a notification cannot carry a sound of our choice. */
export async function play(sound: Sound, run: Run): Promise<void> {
  // Other programs cannot read inside the app's archive.
  const file = asset(`sounds/${sound}.wav`).replace(/\.asar(?=[\\/])/, '.asar.unpacked');
  if (process.platform === 'win32') return (await win32())?.playSound(file);
  for (const player of process.platform === 'darwin' ? ['/usr/bin/afplay'] : ['pw-play', 'paplay', 'aplay'])
    if ((await run(player, [file])).ok) return;
}
