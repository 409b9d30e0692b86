import { DigestDraft, type Digest } from '../../core/digest';
import type { Paced } from '../history';
import type { Formats } from './format';
import { headOf } from './lines';
import { isTooLargeToParse } from './oversized';
import { parseLine } from './parse-line';
import type { WholeLog } from './whole-log';

/** How far before a repeated prompt its original is looked for. */
const REPEATS_WITHIN = 16 * 1024 * 1024;

interface Reading extends Pick<Formats, 'logs' | 'deeds'> {
  now: number;
  open(logId: string): Paced<never, WholeLog | undefined>;
}

/** Where the last turn before `end` begins. */
function* startBefore(log: WholeLog, end: number, { logs }: Reading): Paced<never, number> {
  const cursor = log.cursor();
  let repeats = false;
  for (const line of cursor.backward(end)) {
    if (!line) yield;
    else if (!isTooLargeToParse(line)) {
      const head = headOf(line);
      if (logs.glance(head, line.bytes) ?? logs.isBulk(head)) continue;
      repeats ||= logs.followsRepeats?.(head) ?? false;
      if (!logs.beginsTurn(line.bytes)) continue;
      const identity = repeats && logs.identityOf?.(line.bytes);
      if (!identity || !cursor.occurs(identity, Math.max(0, line.start - REPEATS_WITHIN), line.start))
        return line.start;
    }
  }
  return 0;
}

/** A stretch holds several turns where some begin with no prompt. */
function* draftsIn(
  log: WholeLog,
  from: number,
  to: number,
  { logs, deeds, now }: Reading,
): Paced<never, DigestDraft[]> {
  const first = yield* log.first();
  const [{ decoder, startedAt = now }, deedsIn] = [logs.open(log.name, first), deeds.reader(first)];
  const drafts = new Map<string, DigestDraft>();
  let draft: DigestDraft | undefined;
  for (const line of log.lines(from, to)) {
    if (!line) yield;
    const record = line && !logs.isBulk(headOf(line)) ? parseLine(line) : undefined;
    if (typeof record !== 'object') continue;
    const dated = record !== null && 'timestamp' in record;
    const events =
      decoder.decode(record, dated ? now : startedAt)?.filter((each) => each.type !== 'details') ?? [];
    for (const { turn, at, thread, ...change } of events) {
      if (thread !== undefined) continue;
      drafts.set(turn, (draft = drafts.get(turn) ?? new DigestDraft(turn, at)));
      draft.happened(change, at);
    }
    for (const deed of deedsIn(record)) draft?.did(deed);
  }
  return [...drafts.values()];
}

/** What a subagent has changed is part of the turn that started it. */
function* addDelegated(draft: DigestDraft, reading: Reading): Paced<never> {
  for (const logId of draft.subagentLogs) {
    const log = yield* reading.open(logId);
    if (!log) continue;
    const deedsIn = reading.deeds.reader(yield* log.first());
    for (const line of log.lines()) {
      if (!line) yield;
      else if (reading.deeds.changeMarkers.some((marker) => line.bytes.includes(marker)))
        for (const deed of deedsIn(parseLine(line))) if (deed.type === 'changed') draft.did(deed);
    }
  }
}

/** The newest first. Only those that are asked for are read. */
export function* turnsOf(log: WholeLog, reading: Reading): Paced<Digest> {
  let followed = false;
  for (let end = log.size; end > 0;) {
    const start = yield* startBefore(log, end, reading);
    for (const draft of (yield* draftsIn(log, start, end, reading)).reverse()) {
      yield* addDelegated(draft, reading);
      const digest = draft.digest(followed);
      // Local commands and bookkeeping lie between turns.
      if (!digest.prompt && !digest.answer && !digest.error && digest.runs.length + digest.files.length === 0)
        continue;
      followed = true;
      yield digest;
    }
    end = start;
  }
}
