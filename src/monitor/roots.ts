import { liveCopy, type Session, type SessionRef } from '../core/session';
import { printable } from '../core/text';
import type { Overview } from '../protocol/snapshot';
import { shortenHome, type Environment } from '../system/places';
import { Root, type RootSupport } from './root';
import { rootFolders } from './root-folders';
import type { SettingsFile } from './settings-file';

/** The roots being read, kept in line with the settings and with where links now lead. */
export class Roots {
  views: Overview['roots'] = [];
  private open = new Map<string, Root>();
  /** Those that commands have named in their variables. */
  private readonly added = new Map<string, Environment>();
  private watching = false;

  constructor(
    private readonly support: RootSupport & { settled(): Promise<void> },
    private readonly settings: SettingsFile,
    private readonly everything: boolean,
  ) {}

  all(): Root[] {
    return [...this.open.values()];
  }

  of({ provider, root }: Pick<Session, 'provider' | 'root'>): Root | undefined {
    return this.open.get(`${provider} ${root}`);
  }

  session({ provider, session }: SessionRef): Session | undefined {
    const roots = this.all().filter((root) => root.shown && root.provider.id === provider);
    return liveCopy(roots.flatMap((root) => root.sessions.get(session) ?? []));
  }

  add(variables: Environment): Promise<void> {
    this.added.set(JSON.stringify(variables), variables);
    return this.sync();
  }

  /** Opens and closes roots, and resolves once the sessions of all are shown. */
  async sync(since = this.support.system.clock.now()): Promise<void> {
    const { system, jobs } = this.support;
    const wanted = rootFolders(system, this.settings.current, [...this.added.values()]);
    this.views = wanted.map(({ provider, folder, exists }) => ({
      provider: provider.id,
      folder: printable(shortenHome(folder, system.places.home)),
      exists,
    }));
    const before = this.open;
    this.open = new Map();
    for (const { provider, folder } of wanted) {
      const name = `${provider.id} ${folder}`;
      const known = before.get(name);
      const root = known && !known.isGone ? known : new Root(provider, folder, since, this.support);
      this.open.set(name, root);
      if (root === known) continue;
      if (this.watching) root.watch();
      jobs.defer(root.load(this.everything));
    }
    for (const [name, root] of before) if (this.open.get(name) !== root) void root.close();
    if (this.all().every(({ shown }) => shown)) return;
    await this.support.settled();
    for (const root of this.all()) root.show();
  }

  watch(): void {
    this.watching = true;
    for (const root of this.all()) root.watch();
  }

  async close(): Promise<void> {
    await Promise.all(this.all().map((root) => root.close()));
  }
}
