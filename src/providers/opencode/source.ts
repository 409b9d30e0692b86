import { subagentsOverBefore } from '../../core/background';
import { MAIN } from '../../core/evidence';
import { isCut } from '../../core/session';
import { AGE, MINUTE } from '../../core/time-rules';
import type { FolderWatch } from '../../system/folder-watch';
import type { Job } from '../../system/jobs';
import type { UsageRecord } from '../history';
import type { HookMessage } from '../hook-format';
import type { Launch } from '../owners/candidates';
import { InferredPresence } from '../owners/inferred-presence';
import type { Program } from '../owners/runners';
import type { Scope, SessionSource, SourceContext, SourceHealth } from '../provider';
import { Databases } from './databases';
import { evidenceOf } from './evidence';
import { OpenCodeHistory } from './history';
import type { SessionRow } from './rows';
import { RunLog } from './run-log';
import type { Tables } from './tables';
import { Meter } from './usage';

export const PROGRAM: Program = {
  name: /^\.?opencode/i,
  bystander: /opencode\S* (attach|auth|mcp|upgrade|stats|export|models|db|debug)\b/i,
  server: /opencode\S* (.* )?(serve|web|acp)( |$)|OpenCode\.app|--type=/,
  headless: /opencode\S* run /i,
};

/** The newest first. Those with a reminder or a pin are held besides. */
const MOST_HELD = 5000;

/** A session or a subagent that is being followed. */
interface Thread {
  tables: Tables;
  session: string;
  /** Of all that its evidence was made from. */
  stamp: string;
  /** Stands in for its run's, until the log has named that. */
  launch: Launch;
}

/** Reads OpenCode's databases, and its log for what they leave out. */
export class OpenCodeSource implements SessionSource {
  readonly history: OpenCodeHistory;
  private readonly databases: Databases;
  private readonly log: RunLog;
  private readonly presence: InferredPresence;
  private readonly threads = new Map<string, Thread>();
  /** When each database was last searched for sessions that have changed, and whether it has been written to since. */
  private readonly searches = new WeakMap<Tables, { at: number; isBehind: boolean }>();
  /** Each database's membership when all that is followed was last known to be in it. */
  private readonly memberships = new WeakMap<Tables, string>();
  private watcher?: FolderWatch;
  private readonly meter: Meter;

  constructor(private readonly context: SourceContext) {
    const { root, system } = context;
    this.databases = new Databases(root, system);
    this.history = new OpenCodeHistory(this.databases, (session) => this.follow(session));
    this.meter = new Meter(this.databases);
    this.log = new RunLog(root, system.files, {
      launched: () => this.presence.launched(),
      changed: (id) => this.threads.has(id) && this.follow(id),
    });
    this.presence = new InferredPresence(context, PROGRAM, {
      launches: () => this.log.launches(),
      catchUp: (session) => this.follow(session),
    });
  }

  *load(scope: Scope): Job {
    const { context, databases } = this;
    const now = context.system.clock.now();
    const since = scope === 'everything' ? 0 : now - (scope === 'index' ? AGE.newsWhileAway : AGE.listed);
    databases.find();
    const found: [Tables, SessionRow][] = [];
    databases.whereChanged((tables) => {
      this.searches.set(tables, { at: now, isBehind: false });
      const kept = tables
        .sessionIds()
        .flatMap((id) => (context.isKept(id) ? (tables.session(id) ?? []) : []));
      for (const row of [
        ...tables.sessionsSince(since),
        ...kept.filter(({ updatedAt }) => updatedAt < since),
      ])
        if (!row.parent) found.push([tables, row]);
    });
    yield* this.log.read();
    for (const [place, [tables, row]] of found.sort(([, a], [, b]) => b.updatedAt - a.updatedAt).entries()) {
      const isRecent = row.updatedAt >= since && (place < MOST_HELD || scope === 'everything');
      if (!isRecent && !context.isKept(row.id)) continue;
      this.read(tables, row);
      yield;
    }
  }

  poll(): void {
    this.databases.find();
    for (const folder of [...this.databases.folders, this.log.folder]) this.watcher?.watchIfThere(folder);
    this.changed();
    for (const tables of this.databases.readable())
      if (this.searches.get(tables)?.isBehind) this.search(tables);
    this.presence.poll();
  }

  has(session: string): boolean {
    return this.databases.sessionById(session) !== undefined;
  }

  close(): void {
    this.databases.close();
  }

  watch(watcher: FolderWatch): void {
    this.watcher = watcher;
  }

  /** Cheap enough for every write: only the open turns and the newest messages are looked at. */
  changed(): void {
    this.databases.whereChanged((tables) => {
      const search = this.searches.get(tables) ?? { at: this.context.system.clock.now() - AGE.listed };
      this.searches.set(tables, { ...search, isBehind: true });
      const open = [...this.threads].flatMap(([id, thread]) =>
        thread.tables === tables && this.isOpen(id, thread.session) ? id : [],
      );
      const written = tables.lastWritten().flatMap(({ id, at }) => (at >= search.at - MINUTE ? id : []));
      for (const id of new Set([...open, ...written])) this.refresh(tables, id);
    });
    this.context.jobs.run(this.log.read());
  }

  *tidy(unlisted: ReadonlySet<string>): Job {
    for (const session of unlisted) this.release(session);
    yield;
  }

  reread(session: string): void {
    for (const thread of this.threads.values()) if (thread.session === session) thread.stamp = '';
    this.follow(session);
  }

  health(): SourceHealth {
    const held = [...this.threads].filter(([id, { session }]) => id === session);
    const all = this.databases
      .readable()
      .flatMap((tables) => tables.sessionsSince(0).filter(({ parent }) => !parent));
    return {
      faults: this.databases.faults(),
      logs: { all: all.length, held: held.length, mostHeld: MOST_HELD },
      sessions: all.flatMap(({ id, updatedAt }) =>
        this.threads.has(id) ? { session: id, modifiedAt: updatedAt, unrecognised: false } : [],
      ),
      findings: this.databases.findings(),
    };
  }

  threadOf(id: string): Pick<HookMessage, 'session' | 'thread'> | undefined {
    const found = this.databases.sessionById(id);
    return found?.row.parent ? { session: found.tables.topOf(found.row).id, thread: id } : undefined;
  }

  hookRan({ session }: HookMessage, pid: number): void {
    this.changed();
    if (!this.threads.has(session)) this.follow(session);
    this.presence.hookRan(session, pid);
  }

  usage(since: number, count: (record: UsageRecord) => void): Job {
    return this.meter.count(since, count);
  }

  /** Finds what no message tells of: a title, an archived or a deleted session. SQLite scans every session for it. */
  private search(tables: Tables): void {
    const since = (this.searches.get(tables)?.at ?? 0) - MINUTE;
    const at = this.context.system.clock.now();
    for (const row of tables.sessionsSince(since)) this.read(tables, row);
    this.releaseDeleted(tables);
    this.searches.set(tables, { at, isBehind: false });
  }

  private releaseDeleted(tables: Tables): void {
    const membership = tables.membership();
    if (this.memberships.get(tables) === membership) return;
    const ids = new Set(tables.sessionIds());
    for (const [id, thread] of this.threads)
      if (thread.tables === tables && id === thread.session && !ids.has(id)) this.release(id);
    this.memberships.set(tables, membership);
  }

  private isOpen(id: string, session: string): boolean {
    const known = this.context.session(session);
    const turn = known?.threads[id === session ? MAIN : id]?.log.turn;
    return !!turn && !turn.ending && !isCut(known, turn);
  }

  private follow(id: string): void {
    const found = this.databases.sessionById(id);
    if (found) this.read(found.tables, found.row);
  }

  private refresh(tables: Tables, id: string): void {
    const row = tables.session(id);
    if (row) this.read(tables, row);
  }

  private read(tables: Tables, row: SessionRow): void {
    const [known, run] = [this.threads.get(row.id), this.log.runOf(row.id)];
    const stamp = JSON.stringify([row, tables.stampOf(row.id), run?.at, run?.asks.at(-1)]);
    if (known?.stamp === stamp) return;
    const top = known ? undefined : tables.topOf(row);
    if (top?.parent) return;
    if (top && top !== row && !this.threads.has(top.id)) this.read(tables, top);
    const thread = known ?? {
      tables,
      session: top?.id ?? row.id,
      stamp,
      launch: { at: row.createdAt, folder: row.directory },
    };
    this.context.emit(thread.session, evidenceOf(tables, row, run?.asks));
    // It may come and go between two searches.
    if (known?.tables !== tables) this.memberships.delete(tables);
    this.threads.set(row.id, Object.assign(thread, { tables, stamp }));
    if (!row.parent) this.presence.track(row.id, run ?? thread.launch);
    if (!known) this.readSubagents(tables, row.id, thread.session);
  }

  private readSubagents(tables: Tables, parent: string, session: string): void {
    const known = this.context.session(session);
    const since = known ? subagentsOverBefore(known, this.context.system.clock.now()) : 0;
    const isOpen = this.isOpen(parent, session);
    for (const child of tables.children(parent))
      if (isOpen || child.updatedAt >= since) this.read(tables, child);
  }

  private release(session: string): void {
    for (const [id, thread] of this.threads) if (thread.session === session) this.threads.delete(id);
    this.context.forget(session);
  }
}
