import { messageOf } from '../core/text';
import type { System } from './system';
import type { FolderWatcher } from './watch';

/** Per root. macOS fails at about 4,000 watches in all, and polling covers what is left out. */
const MOST_WATCHES = 500;

/** Gathers a watcher's events, and hands over each changed path once per turn of the event loop. */
export class FolderWatch {
  fault?: string;
  readonly watched = new Set<string>();
  private readonly watcher: FolderWatcher;
  private readonly changed = new Set<string>();
  private closed = false;

  constructor(
    private readonly system: System,
    private readonly deliver: (paths: string[]) => void,
  ) {
    this.watcher = system.watch({
      changed: (path) => this.gather(path),
      failed: (error) => (this.fault = messageOf(error)),
    });
  }

  /** The folder that was asked for longest ago gives way. */
  watch(folder: string): void {
    if (this.closed) return;
    this.watched.delete(folder);
    this.watched.add(folder);
    this.watcher.add(folder);
    for (const oldest of this.watched) {
      if (this.watched.size <= MOST_WATCHES) break;
      this.unwatch(oldest);
    }
  }

  unwatch(folder: string): void {
    this.watched.delete(folder);
    this.watcher.remove(folder);
  }

  close(): Promise<void> {
    this.closed = true;
    return this.watcher.close();
  }

  private gather(path: string): void {
    if (this.changed.size === 0) void this.system.clock.pause().then(() => this.handOver());
    this.changed.add(path);
  }

  private handOver(): void {
    const paths = [...this.changed];
    this.changed.clear();
    if (!this.closed) this.deliver(paths);
  }
}
