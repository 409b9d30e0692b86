import path from 'node:path';
import { MAIN } from '../../core/evidence';
import { DAY, HOUR, MINUTE, SECOND } from '../../core/time-rules';
import type { Cancel } from '../../system/clock';
import type { FolderWatch } from '../../system/folder-watch';
import type { Job, Jobs } from '../../system/jobs';
import type { System } from '../../system/system';
import type { Scope } from '../provider';
import { FolderTree, type Folder } from './folder-tree';
import type { LogFormat } from './format';
import { LogIndex, type IndexListener, type LogFile } from './log-index';
import { RoundRobin } from './round-robin';

/**
 * How many logs of one root are followed, the newest first. Open sessions and those with a reminder or a pin are
 * followed in any case.
 */
export const MOST_LOGS_HELD = 5000;
/** Folders with nothing recent are watched until they hold this many entries together. */
const QUIET_ENTRIES_WATCHED = 2000;
const WATCH_TAKES_HOLD = 80;

interface LogsListener extends IndexListener {
  /** Whether more is to come: its session is open, or its subagent runs. `undefined` if that is unknown. */
  isLive(log: LogFile): boolean | undefined;
  /** The CLI itself says that it works, and will say so when it stops. */
  isBusy(log: LogFile): boolean;
}

/** Keeps one root's logs read: at once on a watcher's hint, and by polling where no hint comes. */
export class RootLogs {
  readonly index: LogIndex;
  readonly tree: FolderTree;
  private watcher?: FolderWatch;
  private recheck?: Cancel;
  /** Logs that are polled on every tick. */
  private readonly hot = new Set<LogFile>();
  /** Logs that were asked for before the tree had been walked. */
  private readonly requested = new Set<string>();
  private readonly tops: Folder[];
  private readonly foldersBeside = new WeakMap<LogFile, Folder[]>();
  private readonly rounds: {
    recent: RoundRobin<LogFile>;
    all: RoundRobin<LogFile>;
    folders: RoundRobin<Folder>;
  };

  constructor(
    private readonly system: System,
    private readonly root: string,
    private readonly format: LogFormat,
    private readonly jobs: Jobs,
    private readonly listener: LogsListener,
  ) {
    this.index = new LogIndex(system, root, format, jobs, {
      ...listener,
      grew: (log) => this.watcher?.noteWrite(log.path),
      read: (log, ...rest) => {
        listener.read(log, ...rest);
        if (this.isHot(log)) this.hot.add(log);
        if (this.isActive(log, DAY) && listener.isLive(log) !== false) this.scanBeside(log);
      },
    });
    this.tree = new FolderTree(system, root, format, {
      file: (file, parts, thorough) => this.index.notice(file, parts, thorough),
      appeared: (folder) => this.appeared(folder),
      vanished: (folder) => this.watcher?.unwatch(folder.path),
    });
    this.tops = format.folders.map((name) => this.tree.expect([name]));
    this.rounds = {
      recent: new RoundRobin(system.clock, this.index.followed, { lasts: 20 * SECOND, small: 20 }),
      all: new RoundRobin(system.clock, this.index.all, { lasts: 5 * MINUTE, small: 10 }),
      folders: new RoundRobin(system.clock, this.tree.folders, { lasts: 40 * SECOND, small: 20 }),
    };
  }

  /** Reads the logs that have been asked for, and walks the tree only if one of them is not where it was expected. */
  *loadRequested(): Job {
    if (this.requested.size === 0) return;
    yield* this.survey();
    for (const logId of this.requested) this.follow(logId);
    this.requested.clear();
  }

  *load(scope: Scope): Job {
    const everything = scope === 'everything';
    this.index.skim = scope === 'states' ? 'ending' : 'turn';
    yield* this.loadRequested();
    yield* this.survey();
    const logs = [...this.index.all.values()].filter((log) => everything || this.index.isRecent(log));
    logs.sort((a, b) => b.modifiedAt - a.modifiedAt);
    for (const [place, log] of logs.entries()) {
      if (everything || place < MOST_LOGS_HELD || this.listener.wants(log.id)) this.index.follow(log);
      yield;
    }
  }

  *sweep(): Job {
    for (const folder of this.tops) yield* this.tree.scan(folder, true);
  }

  /** Finds the logs that have appeared where nobody watches. */
  *refresh(): Job {
    yield* this.survey();
    if (this.watcher)
      for (const folder of [...this.tree.folders.values()]) yield* this.tree.scan(folder, false);
  }

  watchWith(watcher: FolderWatch): void {
    this.watcher = watcher;
    const busy = new Set([...this.hot].map((log) => path.dirname(log.path)));
    const urgency = ({ path: location, expected, seen }: Folder): number =>
      expected || busy.has(location) ? Number.MAX_SAFE_INTEGER : (seen?.modifiedAt ?? 0);
    const folders = [...this.tree.folders.values()]
      .filter(({ seen }) => seen)
      .sort((a, b) => urgency(b) - urgency(a));
    let entries = 0;
    for (const folder of folders) {
      entries += (folder.seen?.entries ?? 0) + 5;
      if (urgency(folder) === Number.MAX_SAFE_INTEGER || entries < QUIET_ENTRIES_WATCHED)
        watcher.watch(folder.path);
    }
  }

  /** A busy session's log can wait for the next poll, which makes one read of many writes. */
  hinted(location: string): void {
    const log = this.index.at(location);
    if (!log || !this.canWait(log)) this.examine(location);
  }

  private examine(location: string): void {
    this.jobs.run(this.tree.examine(location));
  }

  /** Starts to read a log up to date, looking for it if it is not known. */
  follow(logId: string, likelyPath?: string): void {
    const known = this.index.all.get(logId);
    if (likelyPath && !known) {
      this.examine(path.dirname(likelyPath));
      this.examine(likelyPath);
    }
    if (!this.index.all.has(logId) && this.index.surveying) {
      this.requested.add(logId);
      return;
    }
    if (!this.index.all.has(logId)) for (const folder of this.likelyFolders()) this.scan(folder);
    const log = this.index.all.get(logId);
    if (!log) return;
    log.inUse = true;
    if (log.followed?.reader.skimmed) this.index.unfollow(log);
    this.index.follow(log);
    this.hot.add(log);
    this.watcher?.watch(path.dirname(log.path));
    this.scanBeside(log, true);
  }

  poll(): void {
    this.watchForFirstFolder();
    const folders = new Set([...this.likelyFolders(), ...this.rounds.folders.next()]);
    for (const log of this.hot) {
      const stays = log.followed && this.index.all.get(log.id) === log;
      if (!stays || !this.isHot(log)) this.hot.delete(log);
      else for (const folder of this.foldersOf(log)) folders.add(folder);
    }
    for (const folder of folders) this.scan(folder);
    const busy: LogFile[] = [];
    for (const log of new Set([...this.hot, ...this.rounds.recent.next(), ...this.rounds.all.next()])) {
      if (this.canWait(log)) busy.push(log);
      else this.index.check(log);
    }
    this.jobs.run(this.checkInSlices(busy));
  }

  /** A session that is busy says so when it stops, so nothing urgent is in its log. */
  private canWait(log: LogFile): boolean {
    return this.hot.has(log) && this.listener.isBusy(log);
  }

  /** Many busy logs take a while, and news of another session must not wait behind them. */
  private *checkInSlices(logs: readonly LogFile[]): Job {
    for (const log of logs) yield this.index.check(log);
  }

  release(log: LogFile): void {
    this.index.unfollow(log);
    for (const folder of this.besides(log)) this.tree.drop(folder);
    this.foldersBeside.delete(log);
  }

  private *survey(): Job {
    if (!this.index.surveying) return;
    yield* this.sweep();
    this.index.surveying = false;
  }

  /**
   * A file written between a folder's listing and the start of its watch raises no event, so one more poll
   * follows.
   */
  private appeared(folder: Folder): void {
    if (!this.watcher) return;
    this.watcher.watch(folder.path);
    this.recheck?.();
    this.recheck = this.system.clock.after(WATCH_TAKES_HOLD, () => this.poll());
  }

  /** Many unrelated files change in the root itself, so it is watched only until its first log folder appears. */
  private watchForFirstFolder(): void {
    if (!this.tops[0]?.seen && this.system.files.stat(this.root)) this.watcher?.watch(this.root);
    else this.watcher?.unwatch(this.root);
  }

  private isHot(log: LogFile): boolean {
    const live = this.listener.isLive(log);
    const isSubagent = log.followed?.reader.owner?.thread !== MAIN;
    if (isSubagent) return this.isActive(log, live === false ? MINUTE : HOUR);
    return live === true || this.isActive(log, HOUR);
  }

  private isActive({ followed, modifiedAt }: LogFile, within: number): boolean {
    return (
      this.system.clock.now() - Math.max(followed?.grewAt ?? 0, followed?.reader.activeAt || modifiedAt) <
      within
    );
  }

  private scan(folder: Folder): void {
    this.jobs.run(this.tree.scan(folder, false));
  }

  /** The top folders, and the way down to the latest dated one. */
  private likelyFolders(): Folder[] {
    return this.tops.flatMap((top) => {
      const chain = [top];
      for (const folder of chain) {
        const last = this.tree.folders.get(folder.lastChild ?? '');
        if (last) chain.push(last);
      }
      return chain;
    });
  }

  private besides(log: LogFile): Folder[] {
    const known =
      this.foldersBeside.get(log) ??
      this.format.foldersBeside(this.index.partsOf(log)).map((parts) => this.tree.expect(parts));
    this.foldersBeside.set(log, known);
    return known;
  }

  private foldersOf(log: LogFile): Folder[] {
    const parent = this.tree.folders.get(path.dirname(log.path));
    // A subagent's log begins with a record in its parent's.
    return [...(parent ? [parent] : []), ...(this.isActive(log, MINUTE) ? this.besides(log) : [])];
  }

  scanBeside(log: LogFile, thorough = false): void {
    for (const folder of this.besides(log)) this.jobs.run(this.tree.scan(folder, thorough));
  }
}
