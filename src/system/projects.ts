import path from 'node:path';
import type { Files } from './files';
import { expandHome } from './places';

export interface Project {
  /** A repository's main folder, which its worktrees share. Outside of one, the folder itself. */
  folder: string;
  name: string;
}

function repositoryAt(files: Files, folder: string): string | undefined {
  const marker = path.join(folder, '.git');
  const kind = files.stat(marker)?.kind;
  if (kind !== 'file') return kind && folder;
  const gitFolder = /^gitdir: (.+)$/m.exec(files.readText(marker) ?? '')?.[1]?.trim();
  const shared = gitFolder && /^(.*)[\\/]worktrees[\\/][^\\/]+$/.exec(path.resolve(folder, gitFolder))?.[1];
  if (!shared) return folder;
  return path.basename(shared).startsWith('.') ? path.dirname(shared) : shared;
}

function findUpwards(
  start: string,
  home: string,
  at: (folder: string) => string | undefined,
): string | undefined {
  try {
    // A home folder under version control does not make all its folders one project.
    for (
      let folder = start;
      folder !== home && folder !== path.dirname(folder);
      folder = path.dirname(folder)
    ) {
      const found = at(folder);
      if (found) return found;
    }
  } catch {
    // A folder that we may not read is its own project.
  }
  return undefined;
}

/** The checkout that holds a folder, or else the folder itself. */
export function workingTreeOf(files: Files, start: string, home: string): string {
  return findUpwards(start, home, (folder) => files.stat(path.join(folder, '.git')) && folder) ?? start;
}

export function projectOf(files: Files, cwd: string, home: string): Project {
  const start = cwd.replace(/^[a-z]:/, (drive) => drive.toUpperCase());
  const folder =
    (path.isAbsolute(start) && findUpwards(start, home, (each) => repositoryAt(files, each))) || start;
  return { folder, name: folder.split(/[\\/]/).findLast(Boolean) ?? folder };
}

/** Whether a folder, as a person wrote it, is this project's. */
export function isFolder(written: string, project: Project | undefined, home: string): boolean {
  return (
    project !== undefined && (written === project.folder || expandHome(written, home) === project.folder)
  );
}
