import path from 'node:path';
import { MAIN, type Evidence } from '../core/evidence';
import type { Session, SessionRef } from '../core/session';
import { messageOf } from '../core/text';
import type { LiveSource, LogOwner, Provider } from '../providers/provider';
import { FolderWatch } from '../system/folder-watch';
import type { Job, Jobs } from '../system/jobs';
import type { System } from '../system/system';
import type { LogFile } from './logs/log-index';
import { RootLogs } from './logs/root-logs';

/** What a root needs of the monitor around it. */
export interface RootHost {
  system: System;
  jobs: Jobs;
  startedAt: number;
  daemonAllowed(): boolean;
  emit(ref: SessionRef, root: string, evidence: Evidence): void;
  forget(ref: SessionRef): void;
  session(ref: SessionRef): Session | undefined;
  /** It holds a reminder or a pin. */
  isKept(session: string): boolean;
  awaited(work: Promise<unknown>): void;
}

/** One provider's folder: its logs and its live sources, turned into evidence. */
export class Root {
  readonly logs: RootLogs;
  readonly live: LiveSource;
  hints?: FolderWatch;
  /** Why the live sources could not be read, until they can be again. */
  fault?: string;
  private readonly liveFolders: Map<string, number | undefined>;
  private loaded = false;

  constructor(
    readonly provider: Provider,
    readonly folder: string,
    private readonly host: RootHost,
  ) {
    const { system, jobs, startedAt } = host;
    this.logs = new RootLogs(system, folder, provider.logs, jobs, {
      read: (log, owner, evidence, first) => {
        for (const each of evidence) this.emit(owner.session, each);
        if (this.loaded) this.live.logRead(log.id, owner, first);
      },
      lost: (_log, owner) => this.lost(owner),
      wants: (logId) => host.isKept(logId),
      isLive: (log) => this.isLive(log),
    });
    this.live = provider.openLive({
      root: folder,
      system,
      startedAt,
      daemonAllowed: () => host.daemonAllowed(),
      emit: (session, evidence) => this.emit(session, evidence),
      session: (id) => host.session(this.ref(id)),
      follow: (logId, likelyPath) => this.logs.follow(logId, likelyPath),
      log: (logId) => {
        const log = this.logs.index.all.get(logId);
        return log && { path: log.path, owner: log.followed?.reader.owner };
      },
      awaited: (work) => host.awaited(work),
    });
    this.liveFolders = new Map(this.live.folders.map((name) => [path.join(folder, name), undefined]));
  }

  /** Logs first, then what is live, so that neither is judged without the other. */
  *load(everything: boolean): Job {
    yield* this.logs.load(everything);
    this.pollLive();
    this.loaded = true;
    for (const { id, followed } of this.logs.index.followed.values()) {
      if (followed?.read && followed.reader.owner) this.live.logRead(id, followed.reader.owner, true);
      yield;
    }
  }

  watch(): void {
    this.hints = new FolderWatch(this.host.system, (paths) => {
      const isLive = (location: string): boolean => this.liveFolders.has(path.dirname(location));
      for (const location of paths) if (!isLive(location)) this.logs.examine(location);
      if (paths.some(isLive)) this.pollLive();
    });
    this.watchLiveFolders();
    this.logs.watchWith(this.hints);
  }

  poll(): void {
    if (!this.loaded) return;
    this.logs.poll();
    this.pollLive();
    this.watchLiveFolders();
  }

  /** Throws away what has been read of a session, and reads it all again. */
  rederive(session: string): void {
    const { index } = this.logs;
    for (const log of [...index.followed.values()]) {
      if (log.followed?.reader.owner?.session !== session) continue;
      index.unfollow(log);
      index.follow(log);
    }
    this.live.refresh(session);
  }

  /** Lets go of sessions that are no longer listed. They are read again if their logs grow. */
  release(sessions: ReadonlySet<string>): void {
    for (const log of this.logs.index.followed.values()) {
      const session = log.followed?.reader.owner?.session;
      if (session === undefined ? !this.logs.index.isRecent(log) : sessions.has(session))
        this.logs.release(log);
    }
    for (const session of sessions) this.host.forget(this.ref(session));
  }

  async close(): Promise<void> {
    this.loaded = false;
    this.live.close();
    await this.hints?.close();
  }

  private ref(session: string): SessionRef {
    return { provider: this.provider.id, session };
  }

  private emit(session: string, evidence: Evidence): void {
    this.host.emit(this.ref(session), this.folder, evidence);
  }

  private isLive(log: LogFile): boolean {
    const owner = log.followed?.reader.owner;
    const session = owner && this.host.session(this.ref(owner.session));
    return session?.presence?.alive === true && owner?.thread === MAIN;
  }

  private lost({ session, thread }: LogOwner): void {
    const open = this.host.session(this.ref(session))?.presence?.alive;
    if (thread === MAIN && !open) this.release(new Set([session]));
    else this.emit(session, { type: 'log-restarted', thread });
  }

  private pollLive(): void {
    try {
      this.live.poll();
      this.fault = undefined;
    } catch (error) {
      this.fault = messageOf(error);
    }
  }

  /** A folder that is made anew needs a new watch. */
  private watchLiveFolders(): void {
    for (const [folder, watchedInode] of this.liveFolders) {
      const inode = this.fault ? undefined : this.host.system.files.stat(folder)?.inode;
      if (inode !== watchedInode) this.hints?.unwatch(folder);
      if (inode !== undefined) this.hints?.watch(folder);
      this.liveFolders.set(folder, inode);
    }
  }
}
