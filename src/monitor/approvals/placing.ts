import fs from 'node:fs';
import path from 'node:path';
import { modeCovers, passesFloor } from '../../core/floor';
import type { Access, Mode, Placed } from '../../core/floor';
import { codeOf } from '../../system/files';

export interface Bounds {
  /** The session's own working tree, and not the repository's others. */
  project: string;
  home: string;
  /** The CLIs' roots and our own data, which may have been moved into a project. */
  forbidden: readonly string[];
}

/** The names from a folder down to a path, compared letter for letter. */
function below(folder: string, file: string, { sep }: path.PlatformPath): string[] | undefined {
  const start = folder.endsWith(sep) ? folder : folder + sep;
  return file.startsWith(start) ? file.slice(start.length).split(sep) : undefined;
}

export function place(file: string, project: string, paths: path.PlatformPath = path): Placed {
  const inside = below(project, file, paths);
  const { root } = paths.parse(project);
  // Not a share or a device path, where the rules for names differ.
  const local = /^(\/|[a-z]:\\)$/i.test(root);
  return inside && local
    ? { project: project.slice(root.length).split(paths.sep).filter(Boolean), inside }
    : undefined;
}

/** Where a write would land, for a file that is there or not. Throws at a link that leads nowhere. */
function realPathOf(file: string): string {
  try {
    return fs.realpathSync.native(file);
  } catch (error) {
    if (
      codeOf(error) !== 'ENOENT' ||
      file === path.dirname(file) ||
      fs.lstatSync(file, { throwIfNoEntry: false })
    )
      throw error;
    return path.join(realPathOf(path.dirname(file)), path.basename(file));
  }
}

function isWithinFloor(file: string, { project, home, forbidden }: Bounds): boolean {
  if (!path.isAbsolute(file)) return false;
  const real = realPathOf(file);
  const stats = fs.statSync(real, { throwIfNoEntry: false });
  // A second hard link may be a guarded file's.
  if (stats && (!stats.isFile() || stats.nlink > 1)) return false;
  if (forbidden.some((folder) => below(realPathOf(folder).toLowerCase(), real.toLowerCase(), path)))
    return false;
  const realProject = realPathOf(project);
  const holdsHome = below(realProject, realPathOf(home) + path.sep, path);
  // Both as it is written, which rules out `..`, and as it really lies.
  return !holdsHome && passesFloor(place(file, project)) && passesFloor(place(real, realProject));
}

/** The floor first, then the mode. Anything that cannot be worked out is left to the user. */
export function mayAllowUnasked(access: Access | undefined, mode: Mode | undefined, bounds: Bounds): boolean {
  try {
    return access !== undefined && isWithinFloor(access.path, bounds) && modeCovers(mode, access);
  } catch {
    return false;
  }
}
