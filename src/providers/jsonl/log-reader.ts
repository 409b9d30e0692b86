import type { Evidence } from '../../core/evidence';
import { AGE } from '../../core/time-rules';
import type { FileInfo } from '../../system/files';
import type { System } from '../../system/system';
import type { Decoded, LogFormat, LogName, LogOwner, OpenedLog } from './format';
import { LineCursor, type Line } from './lines';
import { endsOf, isTooLargeToParse } from './oversized';
import { firstLine, parseLine, UNREADABLE } from './parse-line';

/** A file this small is read whole. */
const SMALL_FILE = 64 * 1024;
/** How far back to look for the last turn's start, and how much news is read before skipping to it. */
const WINDOW = 2 * 1024 * 1024;
/** No one line uses up the window, so that an image does not hide the prompt before it. */
const HEAVIEST_LINE = 64 * 1024;
const SEAM = 48;

function weightOf({ start, end }: Line): number {
  return Math.min(end - start, HEAVIEST_LINE) + 100;
}

/** Tails one log, starting from its last turn. Its generators yield where the caller may pause. */
export class LogReader {
  owner?: LogOwner;
  /** The time of the latest record that belongs to a turn. */
  activeAt = 0;
  /** Its last turn was long over, and was read without its tool calls. */
  skimmed = false;
  private cursor: LineCursor;
  private opened?: OpenedLog;
  private inode = 0;
  /** The bytes before the cursor, by which a file rewritten in place is noticed. */
  private seam = '';
  private skipped = 0;
  private datedRecords = 0;

  constructor(
    private readonly system: System,
    private readonly format: LogFormat,
    private readonly name: LogName,
    readonly path: string,
  ) {
    this.cursor = new LineCursor(system.files, path);
  }

  /** It has a conversation's worth of records, and none that we know for part of a turn. */
  get unrecognised(): boolean {
    return this.activeAt === 0 && this.datedRecords >= 3;
  }

  /** All that is new, as one batch, so that half a history is never taken for the present. */
  *read(info: FileInfo, maySkim: boolean): Generator<undefined, Evidence[]> {
    const intact =
      info.inode === this.inode && info.size >= this.cursor.scanned && this.readSeam() === this.seam;
    const news =
      intact &&
      this.opened &&
      (yield* this.forward(this.opened, info.size, this.system.clock.now(), { budget: 2 * WINDOW }));
    const evidence = news || (yield* this.reopen(info, maySkim && this.isLongAgo(info.modifiedAt)));
    this.seam = this.readSeam();
    return evidence;
  }

  private isLongAgo(time: number): boolean {
    return this.system.clock.now() - time > AGE.newsWhileAway;
  }

  /** The records have the last word, as a file's date can be wrong. */
  private isLongOver(evidence: Evidence[]): boolean {
    const lastOf = (type: Evidence['type']): number => evidence.findLastIndex((each) => each.type === type);
    const ended = lastOf('began') >= 0 && lastOf('ended') > Math.max(lastOf('began'), lastOf('output'));
    return ended && this.isLongAgo(this.activeAt);
  }

  private readSeam(): string {
    const length = Math.min(SEAM, this.cursor.offset);
    return this.system.files
      .read(this.path, this.cursor.offset - length, Buffer.allocUnsafe(length))
      .toString('latin1');
  }

  private *reopen(info: FileInfo, skim: boolean): Generator<undefined, Evidence[]> {
    this.opened = undefined;
    const first = this.name.owner ? undefined : yield* firstLine(this.system.files, this.path, info.size);
    if (!this.name.owner && !first) return [];
    const opened = this.format.open(this.name, first && parseLine(first));
    const { owner, details, startedAt } = opened;
    this.owner = owner;
    this.inode = info.inode;
    this.skipped = 0;

    this.cursor.skipTo(owner ? yield* this.lastTurnStart(info.size) : info.size);
    const backlog = (yield* this.forward(opened, info.size, startedAt ?? info.modifiedAt, { skim })) ?? [];
    if (skim && owner && !this.isLongOver(backlog)) return yield* this.reopen(info, false);
    this.skimmed = skim;
    this.opened = opened;
    return owner
      ? [{ type: 'log-restarted', thread: owner.thread }, { type: 'details', details }, ...backlog]
      : [];
  }

  private *lastTurnStart(size: number): Generator<undefined, number> {
    if (size <= SMALL_FILE) return 0;
    let weight = 0;
    for (const line of this.cursor.backward(size)) {
      if (!line) yield;
      else if ((weight += weightOf(line)) > WINDOW || this.beginsTurn(line)) return line.start;
    }
    return 0;
  }

  private beginsTurn(line: Line): boolean {
    const { bytes } = line;
    return (
      !this.format.isBulk(bytes.toString('latin1', 0, 200)) &&
      !isTooLargeToParse(line) &&
      this.format.beginsTurn(bytes)
    );
  }

  /** `undefined` when there is more than `budget` to read. */
  private *forward(
    log: OpenedLog,
    size: number,
    now: number,
    { budget = Infinity, skim = false },
  ): Generator<undefined, Evidence[] | undefined> {
    const evidence: Evidence[] = [];
    const thread = log.owner?.thread;
    if (thread === undefined) {
      this.cursor.skipTo(size);
      return evidence;
    }
    const skippedBefore = this.skipped;
    let weight = 0;
    for (const line of this.cursor.forward(size)) {
      if (!line) yield;
      else if ((weight += weightOf(line)) > budget) return undefined;
      else if (!skim || !this.format.isToolTraffic(line.bytes)) this.decode(log, thread, line, now, evidence);
    }
    // A last record may be whole and still lack its newline.
    const last = this.cursor.unfinished();
    if (last && typeof parseLine(last) === 'object') {
      this.decode(log, thread, last, now, evidence);
      this.cursor.skipTo(last.end);
    }
    if (this.skipped !== skippedBefore) evidence.push({ type: 'skipped', thread, lines: this.skipped });
    return evidence;
  }

  private decode(
    { decoder }: OpenedLog,
    thread: string,
    line: Line,
    now: number,
    evidence: Evidence[],
  ): void {
    if (this.format.isBulk(line.bytes.toString('latin1', 0, 200))) return;
    const parsed = parseLine(line);
    const salvaged = parsed === UNREADABLE && isTooLargeToParse(line);
    const record = salvaged ? this.format.salvage(endsOf(line)) : parsed;
    let decoded: Decoded[] | undefined;
    try {
      decoded = record === UNREADABLE ? undefined : decoder.decode(record, now);
    } catch {
      // Nesting deep enough to overflow the stack, for one.
    }
    if (typeof record === 'object' && record !== null && 'timestamp' in record) this.datedRecords += 1;
    if (!decoded || salvaged) this.skipped += 1;
    decoded?.forEach((each, index) => {
      if (each.type === 'details') return evidence.push(each);
      this.activeAt = Math.max(this.activeAt, each.at);
      return evidence.push({ ...each, thread, seq: line.start + index / decoded.length });
    });
  }
}
