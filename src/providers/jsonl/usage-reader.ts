import type { Files } from '../../system/files';
import type { Job } from '../../system/jobs';
import { timeOf } from '../parsing';
import type { UsageRecord } from '../history';
import type { UsageFormat } from './format';
import { LineCursor } from './lines';
import { firstLine, parseLine } from './parse-line';

const FIRST_STEP = 64 * 1024;
const TIMESTAMP = /(?<!\\)"timestamp":\s*"([^"]+)"/g;

/** Follows one log for its usage alone, from about where the day began. */
export class UsageReader {
  private readonly cursor: LineCursor;
  private meter?: (record: unknown) => UsageRecord[];

  constructor(
    private readonly files: Files,
    private readonly format: UsageFormat,
    private readonly log: { id: string; path: string },
  ) {
    this.cursor = new LineCursor(files, log.path);
  }

  isBehind(size: number): boolean {
    return size !== this.cursor.scanned;
  }

  *read(size: number, midnight: number, count: (record: UsageRecord) => void): Job {
    // Reading a truncated file again is safe, as a response counts once.
    if (!this.meter || size < this.cursor.scanned) {
      const first = yield* firstLine(this.files, this.log.path, size);
      this.meter = this.format.meter(this.log.id, first && parseLine(first), midnight);
      this.cursor.skipTo(this.startOfDay(size, midnight));
    }
    for (const line of this.cursor.forward(size)) {
      if (!line) yield;
      else if (this.format.markers.some((marker) => line.bytes.includes(marker)))
        this.meter(parseLine(line)).forEach(count);
    }
  }

  /** Steps back twice as far each time, until a stretch has only earlier times. It may land inside a line. */
  private startOfDay(size: number, midnight: number): number {
    const buffer = Buffer.allocUnsafe(FIRST_STEP);
    for (let back = FIRST_STEP; back < size; back *= 2) {
      const text = this.files.read(this.log.path, size - back, buffer).toString('latin1');
      const times = [...text.matchAll(TIMESTAMP)].flatMap(([, timestamp]) => timeOf(timestamp) ?? []);
      if (times.length > 0 && times.every((time) => time < midnight)) return size - back;
    }
    return 0;
  }
}
