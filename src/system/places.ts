import os from 'node:os';
import path from 'node:path';

export type Environment = Readonly<Partial<Record<string, string>>>;

/** Where one user's things are. */
export interface Places {
  home: string;
  /** Turnlight's own folder. */
  data: string;
  env: Environment;
  platform: NodeJS.Platform;
}

function usualDataFolder(home: string, env: Environment, platform: NodeJS.Platform): string {
  if (platform === 'darwin') return path.join(home, 'Library', 'Application Support', 'Turnlight');
  if (platform === 'win32')
    return path.join(env.APPDATA || path.join(home, 'AppData', 'Roaming'), 'Turnlight');
  return path.join(env.XDG_CONFIG_HOME || path.join(home, '.config'), 'turnlight');
}

export function findPlaces(
  env: Environment = process.env,
  home: string = os.homedir(),
  platform: NodeJS.Platform = process.platform,
): Places {
  const data = env.TURNLIGHT_HOME
    ? expandHome(env.TURNLIGHT_HOME, home)
    : usualDataFolder(home, env, platform);
  return { home, data, env, platform };
}

export function expandHome(folder: string, home: string): string {
  return path.resolve(/^~($|[\\/])/.test(folder) ? path.join(home, folder.slice(1)) : folder);
}

export function shortenHome(folder: string, home: string): string {
  return folder === home || folder.startsWith(home + path.sep) ? `~${folder.slice(home.length)}` : folder;
}
