import type { Places } from '../../system/places';
import type { SessionProcess } from '../session-process';
import type { Desktop } from '../terminal';
import { macos } from './macos';
import { compositorOf } from './wayland';
import { windows } from './windows';
import { x11 } from './x11';

export function desktopOf({ platform, env }: Places, target?: SessionProcess): Desktop | undefined {
  if (platform === 'darwin') return macos;
  if (platform === 'win32') return windows;
  return compositorOf(env) ?? (env.DISPLAY || target?.env.DISPLAY ? x11 : undefined);
}
