import path from 'node:path';
import type { Settings } from '../protocol/settings';
import { PROVIDERS } from '../providers';
import type { Provider } from '../providers/provider';
import { expandHome } from '../system/places';
import type { System } from '../system/system';

export interface RootFolder {
  provider: Provider;
  /** With links resolved, so that a folder reached in two ways is read once. */
  folder: string;
  exists: boolean;
}

function resolve(system: System, provider: Provider, given: string): RootFolder {
  try {
    const real = system.files.realPath(given);
    return { provider, folder: real ?? given, exists: real !== undefined };
  } catch {
    return { provider, folder: given, exists: true }; // Reading it will name the cause.
  }
}

/** The folder in each CLI's variable, or else its usual one, and those in the settings. */
export function rootFolders(system: System, { extraRoots }: Settings): RootFolder[] {
  const { home, env } = system.places;
  return PROVIDERS.flatMap((provider) => {
    const own = env[provider.rootVariable] || path.join(home, provider.rootFolder);
    const roots = [own, ...(extraRoots[provider.id] ?? [])].map((given) =>
      resolve(system, provider, expandHome(given, home)),
    );
    return [...new Map(roots.map((root) => [root.folder, root])).values()];
  });
}
