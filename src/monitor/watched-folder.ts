import { FolderWatch } from '../system/folder-watch';
import type { Monitor } from './monitor';

/** One of our own folders that others drop files into. It may not exist yet, and may be made anew. */
export class WatchedFolder {
  private hints?: FolderWatch;
  private inode?: number;

  constructor(
    private readonly monitor: Monitor,
    readonly path: string,
    private readonly look: () => void,
  ) {}

  poll(): void {
    const inode = this.monitor.system.files.stat(this.path)?.inode;
    if (inode !== this.inode) this.hints?.unwatch(this.path);
    this.inode = inode;
    if (inode === undefined) return;
    this.hints ??= new FolderWatch(this.monitor.system, () => this.monitor.guarded(this.look));
    this.hints.watch(this.path);
    this.look();
  }

  async close(): Promise<void> {
    await this.hints?.close();
  }
}
