import type { AgentEvent } from '../../core/events';
import type { Details, TurnChange } from '../../core/evidence';
import type { Finding } from '../../core/finding';
import type { Job } from '../../system/jobs';
import type { SessionSource, SourceContext } from '../provider';

// What a provider supplies to have its tree of JSONL logs read by `JsonlSource`.

/** Which thread of which session a log belongs to. */
export interface LogOwner {
  session: string;
  thread: string;
}

/** What a log's path says about the log. */
export interface LogName {
  /** Logs with the same id are versions of one thread. The one whose `version` sorts last is current. */
  id: string;
  version: string;
  /** Missing when only the log's first record can tell. */
  owner?: LogOwner;
  archived?: boolean;
  /** Compressed with Zstandard, and never written to again. */
  compressed?: boolean;
}

/**
 * What a reader is after, so that a decoder can spare the work of the other events. `state` needs turn changes,
 * details and actions, and `usage` needs usage events. It changes none of the events that are needed.
 */
export type Purpose = 'state' | 'usage' | 'everything';

/** A change that a decoder has not placed yet. Without `at`, it gets the time of its record. */
export type MaybeTimedChange = TurnChange & { at?: number };

/** Turns one log's records into events. It is fed in file order, from any turn's start. Prompts and answers come whole. */
export interface Decoder {
  /** Set once a record shows that the log is another session's thread. It is then read again as such. */
  readonly owner?: LogOwner;
  /** `undefined` for a record of a known type whose shape is wrong. `now` stands in for a missing time. */
  decode(record: unknown, now: number): AgentEvent[] | undefined;
}

export interface OpenedLog {
  /** Missing for logs that are nobody's conversation, such as a reviewer's. */
  owner?: LogOwner;
  details: Details;
  decoder: Decoder;
  /** Dates old records that have no time of their own. */
  startedAt?: number;
}

/**
 * What the first bytes of a line in mid-turn show. A call and its result cancel each other out. A `passing` line,
 * such as a thought, matters only near the end of a turn, unless it `hasActions`: it then records a command or an edit.
 */
export type Glance = { kind: 'call' | 'result'; id: string } | { kind: 'passing'; hasActions?: boolean };

export interface LogFormat {
  /** Folders of the root that hold logs. */
  folders: readonly string[];
  /** Whether logs can lie in or below this folder. Paths are split, and relative to the root. */
  holdsLogs(parts: readonly string[]): boolean;
  name(parts: readonly string[]): LogName | undefined;
  /** Folders that belong to this log, and are only worth a look while it is recent. */
  foldersBeside(parts: readonly string[]): string[][];
  /** `first` is the log's first record, if its name has no owner. */
  open(name: LogName, first: unknown, purpose: Purpose): OpenedLog;
  /**
   * Whether a record is of a type that the decoder does not know. A few are normal. Many in a row mean that the
   * conversation itself is written in a new way.
   */
  isUnknown(type: string, record: unknown): boolean;

  // The rest are hints by which bytes are skipped. None of them may change a result.

  /** A line that contains none of these holds no usage. */
  usageMarkers: readonly string[];
  /** A record's usage does not depend on earlier records, so a count can go on from any line. */
  hasSelfContainedUsage?: boolean;
  /**
   * A line of a subagent's log tells of no file change unless it contains one of these, or is the result of a call
   * that does.
   */
  fileChangeMarkers: readonly string[];
  /** Tells from a line's first bytes whether it is bulky bookkeeping, which is not worth parsing. */
  isBulk(start: string): boolean;
  /**
   * Tells from a line's first bytes what it is. If this returns `undefined`, as it must in doubt, the line is
   * parsed.
   */
  glance(start: string, line: Buffer): Glance | undefined;
  /**
   * Whether a line that `glance` has recognised must be parsed anyway, for example because it starts background
   * work.
   */
  outlasts(line: Buffer): boolean;
  /** Whether this line begins a turn, so that reading backwards can stop there. */
  beginsTurn(line: Buffer): boolean;
  /**
   * If set, the last prompt is looked for however long its turn is. Otherwise the turn would get another id after
   * a restart.
   */
  onlyPromptsNameTurns?: boolean;
  /** Rows before this one may be repeats of older ones, so a prompt among them need not begin a turn. */
  followsRepeats?(start: string): boolean;
  /** For a line that begins a turn, gives a text that only a repeat of that line has too. */
  identityOf?(line: Buffer): string | undefined;
  /** Every line that holds a title contains this. If the last turn has no title, one is looked for further back. */
  titleMarker?: string;
  /** Whether this line ends a turn normally. A subagent's log is not read further back than that. */
  endsTurn(line: Buffer): boolean;
  /** Makes a record from the two ends of a line that is too long to parse. */
  salvage(ends: string): unknown;
}

export interface Formats {
  logs: LogFormat;
  live(context: LiveContext): LiveSource;
}

export interface LiveContext extends SourceContext {
  /**
   * Reads a log up to date, even an old one, so that a reading is not judged without its records. A long read goes
   * on in slices after this returns, but it is finished before a witnessed end of the session is passed on.
   */
  follow(logId: string, likelyPath?: string): void;
  log(logId: string): { path: string; owner?: LogOwner } | undefined;
}

/** All of one root's evidence that is not in its logs. */
export interface LiveSource extends Pick<
  SessionSource,
  'channel' | 'requests' | 'close' | 'wasQuit' | 'isNotUnderstood'
> {
  /** Folders of the root whose changes call for a `poll`. */
  readonly folders: readonly string[];
  /** If `changed` is given, only those files need to be looked at. */
  poll(changed?: string[]): void;
  /** The first poll in slices, for a source that reads the log of each open session. */
  load?(): Job;
  /** A thread's log has just been read, for the first time or with new records. */
  logRead(logId: string, owner: LogOwner, first: boolean): void;
  /** Forgets what it has reported of a session, and reports it again. */
  refresh(session: string): void;
  /** A hook of this session ran as a child of `pid`. */
  hookRan?(session: string, pid: number, at: number): void;
  findings?(): Finding[];
}
