import type { Digest } from '../core/digest';
import type { Evidence } from '../core/evidence';
import type { LimitWindow, OwnCost, TokenKinds } from '../core/usage';

/** Yields `undefined` wherever its caller may pause. */
export type Paced<Item, Result = void> = Generator<Item | undefined, Result>;

export type UsageRecord =
  /** `response` is the same wherever a response is repeated or copied. */
  | { response: string; at: number; kinds: TokenKinds; model?: string; session?: string; cwd?: string }
  | { at: number; windows: LimitWindow[] }
  | { cost: OwnCost };

export interface StoredSession {
  session: string;
  /** Nothing in it is later. */
  modifiedAt: number;
  /** Its share of the work of reading them all. */
  bytes: number;
}

/** A run of usage records that is read as one, such as a log. */
export interface UsageLog extends Omit<StoredSession, 'session'> {
  id: string;
  /** Where its records do not name it. */
  session?: string;
  /** What a later one has copied stays with the earlier. */
  createdAt: number;
  /** Changes with its content. */
  revision: string;
  /** Whether all that was read up to this bookmark is still as it was. */
  continues(bookmark: string): boolean;
  /** From a bookmark, or else from the start. Returns the next bookmark. */
  read(bookmark: string | undefined, count: (record: UsageRecord) => void): Paced<never, string>;
}

/** All that an agent has kept, read on demand. Nothing of it is held. */
export interface History {
  /** `peek` may yet find that one of them is no session of its own. */
  sessions(): Paced<never, StoredSession[]>;
  /** What loading the session would emit. */
  peek(session: string): Paced<never, Evidence[] | undefined>;
  /** Loads it, however old it is. */
  recall(session: string): void;
  /** The newest first. */
  turns(session: string): Paced<Digest>;
  /** Its titles, prompts and answers. A text may be passed over if `mayMatch` refuses the JSON that holds it. A caller must not pause at a text. */
  texts(session: string, mayMatch: (json: string) => boolean): Paced<string>;
  usage(): Paced<never, UsageLog[]>;
}
