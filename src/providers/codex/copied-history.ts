import * as z from 'zod';
import { maybeNumber, maybeText, timeOf, typeOf } from '../parsing';
import type { SessionMeta } from './records';

const turnStart = z.object({ turn_id: maybeText, started_at: maybeNumber });

/** A UUIDv7 begins with the time at which it was made. */
function timeOfId(id: string | undefined): number | undefined {
  const match = /^([0-9a-f]{8})-([0-9a-f]{4})-7/.exec(id ?? '');
  return match ? parseInt(`${match[1] ?? ''}${match[2] ?? ''}`, 16) : undefined;
}

/** Subagents and older forks begin with a copy of their parent's records, under fresh timestamps. */
export class CopiedHistory {
  private inCopy = false;

  constructor(private readonly meta: SessionMeta) {}

  includes(line: { ordinal?: number; payload?: unknown }): boolean {
    const { subagent_history_start_ordinal: firstOwn, forked_from_id: parent, id, timestamp } = this.meta;
    if (firstOwn !== undefined && line.ordinal !== undefined) return line.ordinal < firstOwn;
    if (parent && typeOf(line.payload) === 'task_started') {
      const { turn_id: turn, started_at: second } = turnStart.parse(line.payload);
      const startedBy = timeOfId(turn) ?? (second === undefined ? Infinity : (second + 1) * 1000);
      this.inCopy = startedBy < (timeOfId(id) ?? timeOf(timestamp) ?? 0);
    }
    return this.inCopy;
  }
}
