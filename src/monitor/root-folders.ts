import path from 'node:path';
import { english } from '../messages/translator';
import { fullPath, type Settings } from '../protocol/settings';
import { AGENTS, other } from '../providers';
import type { Agent, Provider } from '../providers/provider';
import { rootNamedIn } from '../providers/root-place';
import { unlessFailing } from '../system/files';
import { expandHome, type Environment } from '../system/places';
import type { System } from '../system/system';
import { reportsFolder } from './report-files';

export interface RootFolder {
  provider: Provider;
  /** With links resolved, so that a folder reached in two ways is read once. */
  folder: string;
  exists: boolean;
  /** Its agent is not installed, so we only check whether the folder appears. */
  notInstalled?: boolean;
  /** The agent writes here from inside its sandbox. */
  sandboxed?: boolean;
}

/** Whether this is a folder inside a root, such as `projects`. Users often name that instead of the root. */
function isInnerFolder({ files }: System, { root }: Agent, folder: string): boolean {
  if (!root.holds.includes(path.basename(folder).toLowerCase())) return false;
  if (path.basename(path.dirname(folder)) === root.usual) return true;
  const inside = files.list(folder)?.filter(({ kind }) => kind === 'folder') ?? [];
  return inside.length > 0 && !inside.some(({ name }) => root.holds.includes(name));
}

function resolve(
  system: System,
  provider: Agent,
  written: string,
  realPaths: Map<string, string>,
): RootFolder {
  const given = expandHome(written, system.places.home);
  try {
    const real = system.files.realPath(isInnerFolder(system, provider, given) ? path.dirname(given) : given);
    if (real) realPaths.set(given, real);
    return { provider, folder: realPaths.get(given) ?? given, exists: real !== undefined };
  } catch {
    return { provider, folder: given, exists: true }; // The error is reported when the folder is read.
  }
}

/** The folder that is read for one that the user wrote. */
export function watchedFolderOf(system: System, provider: Agent, written: string): string {
  return resolve(system, provider, written, new Map()).folder;
}

/** What is wrong with a folder that is meant to be one of this agent's. */
export function problemWith(system: System, provider: Agent, written: string): string | undefined {
  if (!fullPath.safeParse(written).success) return english('monitor.folder.notFullPath');
  const { folder, exists } = resolve(system, provider, written, new Map());
  if (!exists) return english('monitor.folder.notThere');
  try {
    if (system.files.stat(folder)?.kind !== 'folder') return english('monitor.folder.notFolder');
    const inside = system.files.list(folder) ?? [];
    return inside.some(({ name }) => provider.root.holds.includes(name))
      ? undefined
      : english('monitor.folder.noSessions', { agent: provider.name });
  } catch {
    return english('monitor.folder.unreadable');
  }
}

/**
 * The roots of every agent: the folder in its environment variable or else its usual one, that of its
 * sandbox, the folders in the settings, and those that `others` name.
 */
export function rootFolders(
  system: System,
  { extraRoots }: Settings,
  others: readonly Environment[] = [],
  realPaths = new Map<string, string>(),
): RootFolder[] {
  const { home, env, platform } = system.places;
  return AGENTS.flatMap((provider) => {
    const { root } = provider;
    const find = (given: string): RootFolder => resolve(system, provider, given, realPaths);
    const findUnconfigured = (given: string): RootFolder => {
      const found = find(given);
      return root.optional && !realPaths.has(expandHome(given, home)) && !found.exists
        ? { ...found, notInstalled: true }
        : found;
    };
    const own = findUnconfigured(rootNamedIn(env, root) ?? path.join(home, root.usual));
    // The CLI makes its own folder before it enters the sandbox. Until then there is nothing to look for.
    const sandbox = root.sandbox?.platform === platform && !own.notInstalled ? root.sandbox : undefined;
    const sandboxFolder = sandbox && path.join(env[root.variable] || home, sandbox.below);
    const roots = [
      own,
      ...(sandboxFolder ? [{ ...findUnconfigured(sandboxFolder), sandboxed: true }] : []),
      ...(extraRoots[provider.id] ?? []).map(find),
      ...others.flatMap((variables) => rootNamedIn(variables, root) ?? []).map(findUnconfigured),
    ];
    return [...new Map(roots.map((each) => [each.folder, each])).values()];
  });
}

/** The folder of what programs have reported, which the first report makes. */
export function reportsRoot({ places, files }: System): RootFolder {
  const folder = reportsFolder(places);
  const exists = unlessFailing(() => files.stat(folder)) !== undefined;
  return { provider: other, folder, exists, notInstalled: !exists };
}
