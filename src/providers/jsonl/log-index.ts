import path from 'node:path';
import { MAIN, type Evidence } from '../../core/evidence';
import { messageOf } from '../../core/text';
import { AGE, SECOND } from '../../core/time-rules';
import type { FileInfo } from '../../system/files';
import type { Job, Jobs } from '../../system/jobs';
import type { System } from '../../system/system';
import type { Skim } from './backlog';
import type { LogFormat, LogName, LogOwner } from './format';
import { isLaterVersion } from './log-files';
import { LogReader } from './log-reader';

/** One of these is kept for every log on disk, so it is small. Only recent logs have a reader. */
export interface LogFile {
  id: string;
  path: string;
  size: number;
  modifiedAt: number;
  /** The parent session, if the path shows that this is a subagent's log. */
  parent?: string;
  followed?: Followed;
  /** A live source has asked for it, so none of it may be skimmed. */
  inUse?: boolean;
}

interface Followed {
  reader: LogReader;
  inode: number;
  /** When we last saw it grow. */
  grewAt: number;
  /** The read that is under way. A long one is done in slices. */
  reading?: Job;
  read: boolean;
  missingSince?: number;
}

export interface IndexListener {
  read(log: LogFile, owner: LogOwner, evidence: Evidence[], first: boolean): void;
  lost(log: LogFile, owner: LogOwner): void;
  /** Whether a log is worth reading however old it is. */
  wants(logId: string): boolean;
  /** Since when a log of this session's subagents must have been written to be worth reading. */
  subagentsSince(session: string): number;
}

/** A file that was moved shows up at its new place within this time. */
const MOVE_GRACE = 2 * SECOND;

/** One root's logs: which exist, and a reader for those that matter. */
export class LogIndex {
  readonly all = new Map<string, LogFile>();
  readonly followed = new Map<string, LogFile>();
  /** Subagents' logs that have been found, and are over. */
  readonly passedOver = new Set<LogFile>();
  readonly faults = new Map<string, string>();
  /** While set, files are only noted, so that the newest can be chosen from all of them. */
  surveying = true;
  skim: Skim = 'turn';

  constructor(
    private readonly system: System,
    private readonly root: string,
    private readonly format: LogFormat,
    private readonly jobs: Jobs,
    private readonly listener: IndexListener & { grew(log: LogFile): void },
  ) {}

  at(location: string): LogFile | undefined {
    const log = this.all.get(this.format.name(this.partsOf({ path: location }))?.id ?? '');
    return log?.path === location ? log : undefined;
  }

  partsOf(log: Pick<LogFile, 'path'>): string[] {
    return log.path.slice(this.root.length + 1).split(path.sep);
  }

  notice(file: string, parts: readonly string[], thorough: boolean): void {
    const name = this.format.name(parts);
    if (!name) return;
    const known = this.all.get(name.id);
    if (known?.path === file) {
      if (thorough) this.check(known);
      if (thorough && this.passedOver.has(known) && this.isRecent(known)) this.follow(known);
      return;
    }

    const info = this.stat(file);
    if (!info || (known && !this.supersedes(name, info, known))) return;
    const parent = name.owner?.thread === MAIN ? undefined : name.owner?.session;
    const log = { id: name.id, path: file, size: info.size, modifiedAt: info.modifiedAt, parent };
    if (known) this.passedOver.delete(known);
    this.all.set(log.id, log);
    this.followed.delete(log.id);
    if ((parent || !this.surveying) && (known?.followed || this.isRecent(log))) this.follow(log);
    else if (parent) this.passedOver.add(log);
  }

  isRecent(log: LogFile): boolean {
    if (log.parent) return log.modifiedAt >= this.listener.subagentsSince(log.parent);
    return this.system.clock.now() - log.modifiedAt < AGE.listed || this.listener.wants(log.id);
  }

  /** A change is noticed by the size too, because a file that is held open can keep its first date. */
  check(log: LogFile): void {
    if (this.all.get(log.id) !== log || log.followed?.reading) return;
    const info = this.stat(log.path);
    if (!info) return this.missing(log);
    const { followed } = log;
    const grew = info.size !== log.size;
    const changed = grew || info.modifiedAt !== log.modifiedAt;
    Object.assign(log, { size: info.size, modifiedAt: info.modifiedAt });
    if (grew) this.listener.grew(log);
    if (!followed) return grew && !this.surveying ? this.follow(log) : undefined;

    followed.missingSince = undefined;
    if (grew) followed.grewAt = this.system.clock.now();
    if (!changed && info.inode === followed.inode) return;
    followed.reading = this.read(log, followed, info);
    this.jobs.run(followed.reading);
  }

  /** Like `check`, but it returns only when the whole log has been read. */
  readToEnd(log: LogFile): void {
    const finishReading = (): void => {
      if (log.followed?.reading) this.jobs.finish(log.followed.reading);
    };
    // A read that is under way stops at the size that the file had when it began.
    finishReading();
    this.check(log);
    finishReading();
  }

  follow(log: LogFile): void {
    const name = log.followed ? undefined : this.format.name(this.partsOf(log));
    if (name) {
      const reader = new LogReader(this.system, this.format, name, log.path);
      log.followed = { reader, inode: -1, grewAt: 0, read: false };
      this.followed.set(log.id, log);
      this.passedOver.delete(log);
    }
    this.check(log);
  }

  unfollow(log: LogFile): void {
    log.followed = undefined;
    this.followed.delete(log.id);
  }

  private *read(log: LogFile, followed: Followed, info: FileInfo): Job {
    let evidence;
    try {
      const maySkim = (): Skim | undefined =>
        log.inUse || this.listener.wants(log.id) ? undefined : this.skim;
      evidence = yield* followed.reader.read(info, maySkim, this.skim === 'ending');
      followed.inode = info.inode;
      this.faults.delete(log.path);
    } catch (error) {
      this.faults.set(log.path, messageOf(error));
      followed.inode = -1; // The next check tries again.
      return;
    } finally {
      followed.reading = undefined;
    }
    const { owner } = followed.reader;
    if (!owner || this.all.get(log.id)?.followed !== followed) return;
    const first = !followed.read;
    followed.read = true;
    this.listener.read(log, owner, evidence, first);
  }

  private missing(log: LogFile): void {
    const now = this.system.clock.now();
    const { followed } = log;
    if (followed) {
      followed.missingSince ??= now;
      if (Math.abs(now - followed.missingSince) < MOVE_GRACE) return;
    }
    this.all.delete(log.id);
    this.faults.delete(log.path);
    this.passedOver.delete(log);
    this.unfollow(log);
    if (followed?.reader.owner) this.listener.lost(log, followed.reader.owner);
  }

  private supersedes(name: LogName, info: FileInfo, known: LogFile): boolean {
    const rival = this.stat(known.path);
    const version = this.format.name(this.partsOf(known))?.version ?? '';
    return !rival || isLaterVersion({ ...info, version: name.version }, { ...rival, version });
  }

  stat(file: string): FileInfo | undefined {
    try {
      const info = this.system.files.stat(file);
      return info?.kind === 'file' ? info : undefined;
    } catch (error) {
      this.faults.set(file, messageOf(error));
      return undefined;
    }
  }
}
