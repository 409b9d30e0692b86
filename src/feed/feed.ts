import type { Memory } from '../core/world';
import type { Request } from '../protocol/commands';
import type { Subscription } from '../protocol/greeting';
import type { SettingsView } from '../protocol/settings';
import type { MonitorEvent, Overview, SessionView, Snapshot } from '../protocol/snapshot';

/** A lasting view of a monitor, wherever that runs. It is all that a shell sees. */
export interface Feed {
  readonly sessions: ReadonlyMap<string, SessionView>;
  readonly overview: Overview;
  readonly settings: SettingsView;
  readonly request: Request;
  snapshot(): Snapshot;
  /** The listener's first event is an update with every session. */
  open(listener: FeedListener): Promise<void>;
  close(): Promise<void>;
}

export interface FeedListener {
  event(event: MonitorEvent): void;
  /** The feed holds the open sessions, and history is still being read. */
  previewed?(): void;
  /** No monitor could be started or reached any more. */
  failed(error: unknown): void;
}

/** One way to one monitor: in this process, or over a stream. */
export interface Link {
  request: Request;
  /** The first event is an update with every session. The alerts since `missedSince` follow. */
  subscribe(listener: (event: MonitorEvent) => void, options?: Subscription): Promise<void>;
  /** Resolves when the monitor is gone, with what the next link should start from. */
  closed: Promise<Handover>;
  close(): Promise<void>;
}

export interface Handover {
  /** Since when the monitor may have missed things. */
  watchingSince: number;
  /** What it knew, if it ran in this process. */
  memory?: Memory;
}

/** The monitor ended or fell silent before it answered. */
export class Unanswered extends Error {}
