import path from 'node:path';
import { subagentsOverBefore } from '../../core/background';
import { MAIN, type Evidence } from '../../core/evidence';
import type { Channel } from '../../core/message-channel';
import { liveStatus, mainThread, type Session } from '../../core/session';
import type { UsageEvent } from '../../core/usage';
import type { FolderWatch } from '../../system/folder-watch';
import type { Job } from '../../system/jobs';
import type { HookMessage } from '../hook-format';
import type { Scope, SessionSource, SourceContext, SourceHealth } from '../provider';
import type { Formats, LiveSource, LogOwner } from './format';
import type { LogFile } from './log-index';
import { MOST_LOGS_HELD, RootLogs } from './root-logs';
import { UsageReader } from './usage-reader';
import { WholeLog } from './whole-log';

/** How many of the logs from before today are searched for limit windows that still stand. */
const EARLIER_LOGS_METERED = 20;
/** How much of the end of each of those logs is searched. */
const EARLIER_BYTES_METERED = 64 * 1024;

/** The source of an agent that keeps a tree of JSONL logs, and says the rest through a `LiveSource`. */
export class JsonlSource implements SessionSource {
  readonly requests: SessionSource['requests'];
  private readonly logs: RootLogs;
  private readonly live: LiveSource;
  private readonly liveFolders: string[];
  private watcher?: FolderWatch;
  private closed = false;
  private metering = { since: 0, readers: new WeakMap<LogFile, { reader: UsageReader; size: number }>() };

  constructor(
    private readonly context: SourceContext,
    private readonly format: Formats,
  ) {
    const { root, system, jobs } = context;
    this.logs = new RootLogs(system, root, format.logs, jobs, {
      read: (log, owner, evidence, first) => {
        context.emit(owner.session, evidence);
        if (!this.closed) this.live.logRead(log.id, owner, first);
      },
      lost: (_log, { session, thread }) => {
        if (thread === MAIN && !context.session(session)?.presence?.alive) this.release(new Set([session]));
        else context.emit(session, { type: 'log-restarted', thread });
      },
      wants: (logId) => context.isKept(logId),
      subagentsSince: (id) => {
        const session = context.session(id);
        return session ? subagentsOverBefore(session, system.clock.now()) : 0;
      },
      isBusy: (log) => {
        const session = context.session(ownerOf(log)?.session ?? '');
        return session !== undefined && liveStatus(session, mainThread(session))?.activity === 'busy';
      },
      isLive: (log) => {
        const { session = '', thread = MAIN } = ownerOf(log) ?? {};
        const known = context.session(session);
        return thread === MAIN ? known?.presence?.alive : !known?.threads[thread]?.log.turn?.ending;
      },
    });
    this.live = format.live({
      ...context,
      emit: (session, evidence) => {
        // Long reads are done in slices. An end that overtook the last records would show a finished turn as stopped.
        if ([evidence].flat().some(isWitnessedEnd)) this.readToEnd(session);
        context.emit(session, evidence);
      },
      follow: (logId, likelyPath) => this.logs.follow(logId, likelyPath),
      log: (logId) => {
        const log = this.logs.index.all.get(logId);
        return log && { path: log.path, owner: ownerOf(log) };
      },
    });
    this.requests = this.live.requests;
    this.liveFolders = this.live.folders.map((name) => path.join(root, name));
  }

  *loadOpen(): Job {
    if (this.live.load) yield* this.live.load();
    else this.live.poll();
    yield* this.logs.loadRequested();
  }

  load(scope: Scope): Job {
    return this.logs.load(scope);
  }

  poll(): void {
    this.logs.poll();
    this.live.poll();
    for (const folder of this.liveFolders) this.watcher?.watchIfThere(folder);
  }

  has(session: string): boolean {
    return this.logs.index.all.has(session);
  }

  *allSessions(): Generator<unknown, string[]> {
    yield* this.logs.refresh();
    return [...this.logs.index.all.values()].flatMap(({ id, parent }) => (parent ? [] : id));
  }

  recall(session: string): void {
    const log = this.logs.index.all.get(session);
    if (log) this.logs.index.follow(log);
  }

  close(): void {
    this.closed = true;
    this.live.close?.();
  }

  watch(watcher: FolderWatch): void {
    this.watcher = watcher;
    for (const folder of this.liveFolders) watcher.watchIfThere(folder);
    this.logs.watchWith(watcher);
  }

  changed(paths: string[]): void {
    const isLive = (location: string): boolean => this.liveFolders.includes(path.dirname(location));
    for (const location of paths) if (!isLive(location)) this.logs.hinted(location);
    if (paths.some(isLive)) this.live.poll(paths.filter(isLive));
  }

  tidy(unlisted: ReadonlySet<string>): Job {
    this.release(unlisted);
    return this.logs.sweep();
  }

  reread(session: string): void {
    const { index } = this.logs;
    for (const log of [...index.followed.values()].filter((each) => ownerOf(each)?.session === session)) {
      index.unfollow(log);
      index.follow(log);
    }
    this.live.refresh(session);
  }

  health(): SourceHealth {
    const { all, followed, faults } = this.logs.index;
    const sessions = [...followed.values()].flatMap(({ followed: log, modifiedAt }) => {
      const { owner } = log?.reader ?? {};
      return owner?.thread === MAIN ? { session: owner.session, modifiedAt } : [];
    });
    return {
      faults: [...this.logs.tree.faults.values(), ...faults.values()],
      logs: { all: all.size, held: followed.size, mostHeld: MOST_LOGS_HELD },
      sessions,
      findings: this.live.findings?.() ?? [],
    };
  }

  hookRan({ session, thread, logPath }: HookMessage, pid: number, at: number): void {
    this.logs.follow(session, thread === MAIN ? logPath : undefined);
    if (pid > 0) this.live.hookRan?.(session, pid, at);
  }

  *usage(since: number, count: (event: UsageEvent) => void): Job {
    const { files, clock } = this.context.system;
    const isFirst = since !== this.metering.since;
    if (isFirst) this.metering = { since, readers: new WeakMap() };
    const { readers } = this.metering;
    const activeAt = ({ followed, modifiedAt }: LogFile): number =>
      Math.max(followed?.reader.activeAt || modifiedAt, followed?.grewAt ?? 0);
    const logs = [...this.logs.index.followed.values()];
    const earlier = isFirst
      ? logs.filter((log) => activeAt(log) < since).sort((a, b) => activeAt(b) - activeAt(a))
      : [];
    const isBehind = (log: LogFile): boolean => activeAt(log) >= since && readers.get(log)?.size !== log.size;
    // A subagent that has ended is not followed, but its tokens still count.
    for (const log of logs) if (!readers.has(log) && isBehind(log)) this.logs.scanBeside(log);
    const behind = [...this.logs.index.followed.values(), ...this.logs.index.passedOver].filter(isBehind);
    // The oldest file first, so that what a fork copied stays with the session that spent it.
    const dated = [...earlier.slice(0, EARLIER_LOGS_METERED), ...behind].map((log) => ({
      log,
      createdAt: files.stat(log.path)?.createdAt ?? 0,
    }));
    for (const { log } of dated.sort((a, b) => a.createdAt - b.createdAt)) {
      const session = log.parent ?? ownerOf(log)?.session;
      const { size } = log;
      try {
        // Times in a log are not in order, as a compaction repeats old rows. So today's logs are read from their start.
        const from = activeAt(log) < since ? Math.max(0, size - EARLIER_BYTES_METERED) : 0;
        const known = readers.get(log);
        const goesOn = known && known.size <= size;
        const opened = goesOn ? { reader: known.reader, size } : yield* this.openUsage(log, from);
        if (!opened) continue;
        yield* opened.reader.read(opened.size, clock.now(), (event) =>
          count(session && event.type === 'response' ? { ...event, session } : event),
        );
        if (from === 0) readers.set(log, { reader: opened.reader, size });
      } catch {
        // The index names an unreadable log, and the next count tries it again.
      }
    }
  }

  isNotUnderstood(): boolean {
    return this.live.isNotUnderstood?.() ?? false;
  }

  wasQuit(session: Session): boolean {
    return this.live.wasQuit?.(session) ?? false;
  }

  channel(session: Session): Promise<Channel | undefined> {
    return this.live.channel?.(session) ?? Promise.resolve(undefined);
  }

  private readToEnd(session: string): void {
    const log = this.logs.index.followed.get(session);
    if (log) this.logs.index.readToEnd(log);
  }

  /** `undefined` if the file is not a log. */
  private *openUsage(
    file: LogFile,
    from: number,
  ): Generator<undefined, { reader: UsageReader; size: number } | undefined> {
    const { logs } = this.format;
    const name = logs.name(this.logs.index.partsOf(file));
    if (!name) return undefined;
    const log = yield* WholeLog.open(this.context.system.files, logs, name, file.path);
    return { reader: new UsageReader(log, logs, from), size: log.size };
  }

  /** Lets go of these sessions. They are read again if their logs grow. */
  private release(sessions: ReadonlySet<string>): void {
    for (const log of this.logs.index.followed.values()) {
      const session = ownerOf(log)?.session;
      if (session === undefined ? !this.logs.index.isRecent(log) : sessions.has(session))
        this.logs.release(log);
    }
    for (const session of sessions) this.context.forget(session);
  }
}

function isWitnessedEnd(evidence: Evidence): boolean {
  return evidence.type === 'presence' && evidence.presence?.alive === false && evidence.presence.witnessed;
}

function ownerOf(log: LogFile): LogOwner | undefined {
  return log.followed?.reader.owner;
}
