import type { Places } from '../../system/places';
import type { Desktop } from '../host';
import type { Site } from '../site';
import { macos } from './macos';
import { compositorOf } from './wayland';
import { windows } from './windows';
import { x11 } from './x11';

export function desktopOf({ platform, env }: Places, site?: Site): Desktop | undefined {
  if (platform === 'darwin') return macos;
  if (platform === 'win32') return windows;
  return compositorOf(env) ?? (env.DISPLAY || site?.env.DISPLAY ? x11 : undefined);
}
