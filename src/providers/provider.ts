import type { Details, Evidence, TurnChange } from '../core/evidence';
import type { Channel } from '../core/queue';
import type { Session } from '../core/session';
import type { ProcessInfo } from '../system/processes';
import type { System } from '../system/system';
import type { HookFormat } from './hook-format';
import type { UsageFormat } from './usage-format';

/** Which thread of which session a log belongs to. */
export interface LogOwner {
  session: string;
  thread: string;
}

/** What a log's path says about it. */
export interface LogName {
  /** Logs with one id are versions of one thread. The one whose `version` sorts last is the present. */
  id: string;
  version: string;
  /** Missing when only the log's first record can tell. */
  owner?: LogOwner;
  archived?: boolean;
}

export type Decoded = (TurnChange & { turn: string; at: number }) | { type: 'details'; details: Details };

/** Turns one log's records into evidence. It is fed in file order, from any turn's start. */
export interface Decoder {
  /** `undefined` for a record of a known type whose shape is wrong. `now` stands in for a missing time. */
  decode(record: unknown, now: number): Decoded[] | undefined;
}

export interface OpenedLog {
  /** Missing for logs that are nobody's conversation, such as a reviewer's. */
  owner?: LogOwner;
  details: Details;
  decoder: Decoder;
  /** Dates old records that have no time of their own. */
  startedAt?: number;
}

export interface LogFormat {
  /** Folders of the root that hold logs. */
  folders: readonly string[];
  /** Whether logs can lie in or below this folder. Paths are split, and relative to the root. */
  holdsLogs(parts: readonly string[]): boolean;
  name(parts: readonly string[]): LogName | undefined;
  /** Folders that belong to this log, and are only worth a look while it is recent. */
  foldersBeside(parts: readonly string[]): string[][];
  /** `first` is the log's first record, if its name has no owner. */
  open(name: LogName, first: unknown): OpenedLog;
  /** From a line's first bytes: bulky bookkeeping that is not worth parsing. */
  isBulk(start: string): boolean;
  /** A call or its result, which say nothing more once their turn is long over. */
  isToolTraffic(line: Buffer): boolean;
  /** Reading backwards can stop at this line. */
  beginsTurn(line: Buffer): boolean;
  /** Stands in for a line too long to parse, given its two ends. */
  salvage(ends: string): unknown;
}

export interface RootContext {
  root: string;
  system: System;
  /** When this monitor began to look. */
  startedAt: number;
  /** Whether the user allows listening to a CLI's daemon. */
  daemonAllowed(): boolean;
  emit(session: string, evidence: Evidence): void;
  session(id: string): Session | undefined;
  /** Reads a log up to date, even an old one, so that a reading is not judged without its records. */
  follow(logId: string, likelyPath?: string): void;
  log(logId: string): { path: string; owner?: LogOwner } | undefined;
  /** Holds back the first answer, briefly, until this work is done. */
  awaited(work: Promise<unknown>): void;
}

export interface Health {
  area: 'daemon' | 'status';
  ok: boolean;
  finding: string;
  detail?: string;
  advice?: string;
}

/** All of one root's evidence that is not in its logs. */
export interface LiveSource {
  /** Folders of the root whose changes call for a `poll`. */
  readonly folders: readonly string[];
  poll(): void;
  /** A thread's log has just been read, for the first time or with new records. */
  logRead(logId: string, owner: LogOwner, first: boolean): void;
  /** Forgets what it has reported of a session, and reports it again. */
  refresh(session: string): void;
  /** A hook of this session ran as a child of `pid`. */
  hookRan?(session: string, pid: number, at: number): void;
  health(): Health[];
  close(): void;
}

export interface Provider {
  id: string;
  name: string;
  /** The outline of its tray logo: our own drawing, not the vendor's. */
  outline: { path: string; length: number };
  rootVariable: string;
  /** The usual root, in the home folder. */
  rootFolder: string;
  logs: LogFormat;
  hooks: HookFormat;
  usage: UsageFormat;
  openLive(context: RootContext): LiveSource;
  /** The processes that may sit in the session's terminal: none if no terminal has it, `undefined` if we cannot tell. */
  terminals(session: Session, system: System): Promise<number[] | undefined>;
  /** The command that opens the session in a terminal. */
  resume(session: Session): string[];
  /** Opens the session in its desktop app. */
  link?(session: Session): string | undefined;
  /** The CLI's own way to take a message, where this version has one. */
  channel?(session: Session, system: System): Promise<Channel | undefined>;
  /** Where the terminal's cursor stands while nothing has been typed. */
  emptyPromptColumn: number;
  /** A lasting child of the CLI, which is not work. */
  isHelper(process: ProcessInfo): boolean;
}
