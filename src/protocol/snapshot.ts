import type { Outcome } from '../core/evidence';
import { byRank } from '../core/ranking';
import type { Ranked } from '../core/ranking';
import type { Rule } from '../core/rules';
import { keyOf } from '../core/session';
import type { SessionRef } from '../core/session';
import { isWait } from '../core/states';
import type { Phase, Reason, State } from '../core/states';
import type { Mark } from '../core/signs';
import type { LimitWindow, Tokens } from '../core/usage';
import type { Mode } from '../core/floor';
import type { Readiness } from '../core/readiness';

/** A permission request that can be decided from here, in full. */
export interface RequestView {
  id: string;
  tool: string;
  folder: string | null;
  parts: { name: string; text: string; change?: 'added' | 'removed' }[];
}

/** One session, as every surface shows it. Times are milliseconds since 1970. */
export interface SessionView extends SessionRef {
  state: State;
  phase: Phase;
  reason: Reason | null;
  acknowledged: boolean;
  /** Subagents and commands that run in the background. */
  background: number;
  subagents: number;
  title: string;
  cwd: string | null;
  project: { folder: string; name: string } | null;
  branch: string | null;
  skippedLines: number;
  turn: { id: string; outcome: Outcome | 'open' } | null;
  rule: Rule;
  since: number;
  activeAt: number;
  /** Whether its process lives; `null` if that is unknown. */
  open: boolean | null;
  /** The question, the command to approve, the start of the answer, or the error. */
  wants: string | null;
  resetsAt: number | null;
  pinned: boolean;
  /** By itself, or with its project. */
  muted: boolean;
  snoozedUntil: number | null;
  /** Today's, with its subagents'; `null` until they have been counted. */
  tokens: number | null;
  readiness: Readiness;
  request: RequestView | null;
  mode: Mode;
  /** `sending`: a message has left, and its turn has not been seen yet. */
  queue: { messages: number; automatic: boolean; sending: boolean; problem: string | null };
  /** For a turn that goes on: since when it has been quiet, and what it is running. */
  quiet: { since: number; tool: string | null; processes: number | null; cpu: number | null } | null;
}

export interface Reminder extends SessionRef {
  id: string;
  turn: string | null;
  state: State;
  since: number;
}

/** What one provider's tray logo shows. */
export interface Logo {
  provider: string;
  name: string;
  mark: Mark;
  inUse: boolean;
  handoffs: number;
  /** A limit or sign-in that a grey logo wears. */
  ring: 'limited' | 'signed-out' | null;
}

export interface RootView {
  provider: string;
  folder: string;
  exists: boolean;
}

export interface Usage {
  tokens: Tokens;
  windows: LimitWindow[];
}

export interface Overview {
  providers: Record<string, Ranked>;
  /** Newest first. */
  reminders: Reminder[];
  logos: Logo[];
  roots: RootView[];
  /** By provider; `null` until it has been counted. */
  usage: Record<string, Usage> | null;
  /** The approval hook is installed, and this monitor serves it. */
  approvals: boolean;
}

export const EMPTY_OVERVIEW: Overview = {
  providers: {},
  reminders: [],
  logos: [],
  roots: [],
  usage: null,
  approvals: false,
};

export interface Snapshot extends Overview {
  version: 1;
  sessions: SessionView[];
}

export type MonitorEvent =
  | { type: 'update'; changed: SessionView[]; removed: string[]; overview: Overview }
  | { type: 'alert'; reminder: Reminder }
  | { type: 'settings' }
  /** What ended while no monitor ran. */
  | { type: 'summary'; reminders: Reminder[] };

/** Those with a reminder first, newest on top; then by rank. */
export function snapshotOf(sessions: Iterable<SessionView>, overview: Overview): Snapshot {
  const places = new Map(overview.reminders.map((reminder, place) => [keyOf(reminder), place]));
  const placed = [...sessions].map((view) => ({ view, place: places.get(keyOf(view)) ?? places.size }));
  placed.sort((a, b) => a.place - b.place || byRank(a.view, b.view));
  const { providers, ...rest } = overview;
  return { version: 1, providers, ...rest, sessions: placed.map(({ view }) => view) };
}

/** The state that a provider's logo is drawn in. Below `working` it is grey, perhaps with a ring. */
export function logoState({ providers }: Overview, { provider, ring }: Logo): State {
  const ranked = providers[provider];
  return ranked && ranked.priority >= 2 ? ranked.state : (ring ?? 'idle');
}

function urgency({ state }: Reminder): number {
  return isWait(state) ? 0 : state === 'stopped' ? 1 : state === 'finished' ? 2 : 3;
}

/** Waits, then stops, then finishes; within each, the longest-standing first. */
export function byUrgency(a: Reminder, b: Reminder): number {
  return urgency(a) - urgency(b) || a.since - b.since;
}

export function nextReminder({ reminders }: Pick<Overview, 'reminders'>): Reminder | undefined {
  return reminders.toSorted(byUrgency)[0];
}
