import type { Session } from '../core/session';
import type { Settings } from '../protocol/settings';
import type { Overview } from '../protocol/snapshot';
import { shortenHome } from '../system/places';
import { Root, type RootHost } from './root';
import { rootFolders } from './root-folders';

/** The roots being read, kept in line with the settings and with where links now lead. */
export class Roots {
  views: Overview['roots'] = [];
  private readonly open = new Map<string, Root>();
  private watching = false;

  constructor(
    private readonly host: RootHost,
    private readonly everything: boolean,
    private readonly closed: (root: Root) => void,
  ) {}

  all(): Root[] {
    return [...this.open.values()];
  }

  of({ provider, root }: Pick<Session, 'provider' | 'root'>): Root | undefined {
    return this.open.get(`${provider} ${root}`);
  }

  /** Returns whether the views have changed. */
  sync(settings: Settings): boolean {
    const before = JSON.stringify(this.views);
    const { system, jobs } = this.host;
    const wanted = new Map(
      rootFolders(system, settings).map((root) => [`${root.provider.id} ${root.folder}`, root]),
    );
    this.views = [...wanted.values()].map(({ provider, folder, exists }) => ({
      provider: provider.id,
      folder: shortenHome(folder, system.places.home),
      exists,
    }));
    for (const [name, root] of this.open) {
      if (wanted.has(name)) continue;
      this.open.delete(name);
      void root.close();
      this.closed(root);
    }
    for (const [name, { provider, folder }] of wanted) {
      if (this.open.has(name)) continue;
      const root = new Root(provider, folder, this.host);
      this.open.set(name, root);
      if (this.watching) root.watch();
      jobs.defer(root.load(this.everything));
    }
    return JSON.stringify(this.views) !== before;
  }

  watch(): void {
    this.watching = true;
    for (const root of this.open.values()) root.watch();
  }

  async close(): Promise<void> {
    await Promise.all(this.all().map((root) => root.close()));
  }
}
