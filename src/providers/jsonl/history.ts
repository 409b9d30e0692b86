import path from 'node:path';
import type { Digest } from '../../core/digest';
import { MAIN, type Evidence } from '../../core/evidence';
import { fingerprint } from '../../core/fingerprint';
import type { FileInfo } from '../../system/files';
import type { System } from '../../system/system';
import type { History, Paced, StoredSession, UsageLog, UsageRecord } from '../history';
import type { Formats, LiveSource, LogName } from './format';
import { headOf, type Line } from './lines';
import type { LogFile } from './log-index';
import { LogReader } from './log-reader';
import { parseLine } from './parse-line';
import type { RootLogs } from './root-logs';
import { turnsOf } from './turns';
import { WholeLog } from './whole-log';

/** The bytes before a bookmark, by which a file that was rewritten is noticed. */
const SEAM = 256;

type Located = Pick<LogFile, 'id' | 'path' | 'parent' | 'followed'>;

/** The history of an agent that keeps a tree of JSONL logs. */
export class JsonlHistory implements History {
  constructor(
    private readonly system: System,
    private readonly logs: RootLogs,
    private readonly formats: Formats,
    private readonly live: LiveSource,
  ) {}

  *sessions(): Paced<never, StoredSession[]> {
    const found = yield* this.onDisk(false);
    return found.map(({ log, info }) => ({ session: log.id, modifiedAt: info.modifiedAt, bytes: info.size }));
  }

  *peek(session: string): Paced<never, Evidence[] | undefined> {
    const log = this.logs.index.all.get(session);
    const [name, info] = [log && this.nameOf(log), log && this.system.files.stat(log.path)];
    if (!log || !name || !info) return undefined;
    const reader = new LogReader(this.system, this.formats.logs, name, log.path);
    const evidence = yield* reader.read(info, () => 'turn');
    const generatedTitle = this.live.titleOf?.(session);
    if (generatedTitle) evidence.push({ type: 'details', details: { generatedTitle } });
    return reader.owner?.thread === MAIN ? evidence : undefined;
  }

  recall(session: string): void {
    const log = this.logs.index.all.get(session);
    if (log) this.logs.index.follow(log);
  }

  *turns(session: string): Paced<Digest> {
    const { all } = this.logs.index;
    const main = all.get(session);
    const log = yield* this.open(main);
    if (!main || !log) return;
    let beside: Located[] | undefined;
    const open = (logId: string): Paced<never, WholeLog | undefined> =>
      this.open(all.get(logId) ?? (beside ??= this.beside(main)).find(({ id }) => id === logId));
    yield* turnsOf(log, { ...this.formats, now: this.system.clock.now(), open });
  }

  *texts(session: string, mayMatch: (json: string) => boolean): Paced<string> {
    const log = yield* this.open(this.logs.index.all.get(session));
    if (!log) return;
    yield this.live.titleOf?.(session);
    const first = log.name.owner ? undefined : yield* log.first();
    const open = (): ReturnType<Formats['logs']['open']> => this.formats.logs.open(log.name, first);
    if (open().owner?.thread !== MAIN) return;
    for (const line of log.lines()) {
      if (!line) yield;
      else if (this.maySpeak(line) && mayMatch(line.bytes.toString())) {
        const record = parseLine(line);
        for (const deed of this.formats.deeds.reader(first)(record))
          if (deed.type === 'steered') yield deed.text;
        // A decoder each, as it is not fed the lines between.
        for (const each of open().decoder.decode(record, this.system.clock.now()) ?? []) {
          if (each.type === 'details') yield each.details.givenTitle ?? each.details.generatedTitle;
          else if ((each.type === 'prompted' || each.type === 'output') && !each.thread) yield each.text;
        }
      }
    }
  }

  *usage(): Paced<never, UsageLog[]> {
    return (yield* this.onDisk(true)).map(({ log, info }) => ({
      id: log.id,
      session: log.parent,
      bytes: info.size,
      modifiedAt: info.modifiedAt,
      createdAt: info.createdAt,
      revision: `${info.size} ${info.modifiedAt}`,
      continues: (bookmark) => this.bookmarkAt(log, parseInt(bookmark)) === bookmark,
      read: (bookmark, count) => this.meter(log, parseInt(bookmark ?? '0'), count),
    }));
  }

  private maySpeak(line: Line): boolean {
    const [{ logs }, head] = [this.formats, headOf(line)];
    const kind = logs.glance(head, line.bytes)?.kind;
    return kind ? kind === 'passing' && logs.outlasts(line.bytes) : !logs.isBulk(head);
  }

  private *meter(file: Located, from: number, count: (record: UsageRecord) => void): Paced<never, string> {
    const log = yield* this.open(file);
    if (!log) return '';
    const { logs, usage } = this.formats;
    const first = yield* log.first();
    const [meter, session = file.id] = [
      usage.meter(file.id, first, this.system.clock.now()),
      logs.open(log.name, first).owner?.session,
    ];
    const [cursor, markers] = [log.cursor(from), usage.markers.map((marker) => Buffer.from(marker))];
    function take(line: Line): void {
      if (logs.glance(headOf(line), line.bytes)?.kind === 'result') return;
      if (!markers.some((marker) => line.bytes.includes(marker))) return;
      for (const record of meter(parseLine(line))) {
        if ('response' in record) record.session = session;
        count(record);
      }
    }
    for (const line of cursor.forward(log.size)) {
      if (line) take(line);
      else yield;
    }
    const last = cursor.unfinished();
    if (last) take(last);
    return log.name.compressed ? '' : this.bookmarkAt(file, cursor.offset);
  }

  private bookmarkAt({ path: file }: Located, offset: number): string {
    const length = Math.min(SEAM, offset || 0);
    const seam = this.system.files.read(file, (offset || 0) - length, Buffer.allocUnsafe(length));
    return `${offset} ${fingerprint(seam.toString('latin1'))}`;
  }

  /** The index holds the subagents of recent sessions only. */
  private beside(log: Located): Located[] {
    const { logs } = this.formats;
    const parts = this.logs.index.partsOf(log);
    const root = path.resolve(log.path, ...parts.map(() => '..'));
    const walk = (folder: readonly string[]): Located[] => {
      const { files } = this.system;
      const location = path.join(root, ...folder);
      const entries = files.stat(location) && files.list(location);
      return (entries ?? []).flatMap((entry) => {
        const inner = [...folder, entry.name];
        const name = logs.name(inner);
        if (name) return { id: name.id, path: path.join(location, entry.name), parent: log.id };
        return entry.name.includes('.') || !logs.holdsLogs(inner) ? [] : walk(inner);
      });
    };
    try {
      return logs.foldersBeside(parts).flatMap(walk);
    } catch {
      // A folder that cannot be read costs only itself.
      return [];
    }
  }

  private *onDisk(withSubagents: boolean): Paced<never, { log: Located; info: FileInfo }[]> {
    for (const refresh = this.logs.refresh(); !refresh.next().done;) yield;
    const logs: Located[] = [];
    for (const log of [...this.logs.index.all.values()].filter(({ parent }) => parent === undefined)) {
      logs.push(log, ...(withSubagents ? this.beside(log) : []));
      yield;
    }
    const found = [];
    for (const log of logs) {
      const info = this.logs.index.stat(log.path);
      // A file that is open can keep its first date.
      const modifiedAt = Math.max(info?.modifiedAt ?? 0, log.followed?.reader.activeAt ?? 0);
      if (info && found.push({ log, info: { ...info, modifiedAt } }) % 64 === 0) yield;
    }
    return found;
  }

  private *open(log: Located | undefined): Paced<never, WholeLog | undefined> {
    const name = log && this.nameOf(log);
    return name && (yield* WholeLog.open(this.system.files, name, log.path));
  }

  private nameOf(log: Located): LogName | undefined {
    return this.formats.logs.name(this.logs.index.partsOf(log));
  }
}
