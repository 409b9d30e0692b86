import pLimit from 'p-limit';
import QuickLRU from 'quick-lru';
import { isSamePath, isWithin, pathKey } from '../core/paths';
import { SECOND } from '../core/time-rules';
import { withoutWorktree } from '../providers/agent-files';
import { within } from '../system/clock';
import { expandHome, type Places } from '../system/places';
import type { System } from '../system/system';
import { findRepository } from './repositories';

export interface Project {
  /** A repository's main folder, which its worktrees share. Outside of one, the folder itself. */
  folder: string;
  name: string;
  /** The folder has not been looked into, and may be part of a repository. */
  unexamined?: boolean;
}

/** A mount that sleeps holds on to one of Node's four threads for files. */
const MOST_AT_ONCE = 2;
const PATIENCE = 10 * SECOND;

/** Whether a folder, as a person wrote it, is this project's. */
export function isFolder(written: string, project: Project | undefined, { home, platform }: Places): boolean {
  const matches = project?.unexamined ? isWithin : isSamePath;
  return (
    !!project && [written, expandHome(written, home)].some((each) => matches(project.folder, each, platform))
  );
}

/** Which project each folder is in. Nothing waits for the disk: until it answers, a folder is its own project. */
export class Projects {
  private readonly known = new QuickLRU<string, Project>({ maxSize: 5000 });
  private readonly spellings = new QuickLRU<string, string>({ maxSize: 5000 });
  private readonly limit = pLimit(MOST_AT_ONCE);
  private outdated = new Set<string>();

  constructor(
    private readonly system: System,
    private readonly listener: {
      awaited(work: Promise<unknown>): void;
      /** Tells of which folders `of` has better knowledge now. */
      corrected(isCorrected: (cwd: string) => boolean): void;
    },
  ) {}

  of(cwd: string): Project {
    const key = pathKey(cwd, this.system.places.platform);
    const known = this.known.get(key);
    if (known) return known;
    const guess = { ...this.projectAt(withoutWorktree(cwd)), unexamined: true };
    this.known.set(key, guess);
    const lookup = this.limit(() => this.examine(key, guess));
    this.listener.awaited(within(this.system.clock, PATIENCE, lookup).catch(() => this.announce()));
    return guess;
  }

  private async examine(key: string, guess: Project): Promise<void> {
    const { projectFiles, places } = this.system;
    try {
      this.known.set(
        key,
        this.projectAt((await findRepository(projectFiles, guess.folder, places)) ?? guess.folder),
      );
      this.outdated.add(key);
    } catch {
      // A folder that we may not look into stays its own project.
    }
    if (this.limit.pendingCount === 0) this.announce();
  }

  private announce(): void {
    const { outdated } = this;
    this.outdated = new Set();
    if (outdated.size > 0)
      this.listener.corrected((cwd) => outdated.has(pathKey(cwd, this.system.places.platform)));
  }

  /** However its sessions spell it, one folder is one project. */
  private projectAt(written: string): Project {
    const key = pathKey(written, this.system.places.platform);
    const folder = this.spellings.get(key) ?? written.replace(/^[a-z]:/, (drive) => drive.toUpperCase());
    this.spellings.set(key, folder);
    return { folder, name: folder.split(/[\\/]/).findLast(Boolean) ?? folder };
  }
}
