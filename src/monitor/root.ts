import type { Evidence } from '../core/evidence';
import { applyEvidence, newSession, type Session, type SessionRef } from '../core/session';
import { messageOf } from '../core/text';
import { SECOND } from '../core/time-rules';
import type { Provider, Scope, SessionSource, SourceContext } from '../providers/provider';
import { FolderWatch } from '../system/folder-watch';
import type { Job } from '../system/jobs';

/**
 * How long a folder may be missing before its sessions leave the list. It may be being moved, or lie on an
 * unsteady network share.
 */
const MISSING_GRACE = 30 * SECOND;

/** Which sessions a monitor loads. `open` is enough for a command that asks the history, and comes first at any start. */
export type LoadScope = Scope | 'open';

/** What the monitor gives every root. */
export interface RootSupport extends Pick<SourceContext, 'system' | 'jobs' | 'isOn' | 'isKept' | 'awaited'> {
  changed(ref: SessionRef): void;
}

/** One agent's folder: its source, and the sessions that its evidence adds up to. */
export class Root {
  readonly source: SessionSource;
  readonly sessions = new Map<string, Session>();
  watcher?: FolderWatch;
  /** What the source last threw, until it works again. */
  fault?: string;
  /** Its sessions reach the core together, once they are whole. */
  shown = false;
  private begun = false;
  private loaded = false;
  private wasThere = false;
  private missingSince?: number;

  constructor(
    readonly provider: Provider,
    readonly folder: string,
    private since: number,
    private readonly support: RootSupport,
  ) {
    this.source = provider.open({
      ...support,
      root: folder,
      startedAt: () => this.since,
      emit: (id, evidence) => this.emit(id, evidence),
      session: (id) => this.sessions.get(id),
      forget: (id) => this.sessions.delete(id) && this.changed(id),
    });
  }

  get isGone(): boolean {
    const now = this.support.system.clock.now();
    return Math.abs(now - (this.missingSince ?? now)) > MISSING_GRACE;
  }

  *load(scope: LoadScope): Job {
    const { source } = this;
    if (!this.begun) yield* this.guarded(() => source.loadOpen?.());
    this.begun = true;
    if (scope === 'open') return;
    yield* this.guarded(() => source.load(scope));
    this.loaded = true;
  }

  show(): void {
    if (this.shown || !this.begun) return;
    this.shown = true;
    for (const id of this.sessions.keys()) this.changed(id);
  }

  watch(): void {
    const watcher = new FolderWatch(this.support.system, (paths) =>
      this.use((source) => source.changed?.(paths)),
    );
    this.watcher = watcher;
    this.use((source) => source.watch?.(watcher));
  }

  poll(): void {
    // The clock may have been set back.
    this.since = Math.min(this.since, this.support.system.clock.now());
    if (this.loaded && this.use((source) => source.poll())) this.fault = undefined;
  }

  /** Whether a change might go unheard, so that the polls must not back off. */
  needsPolls(): boolean {
    const reliability = this.watcher?.reliability;
    if (reliability === 'proven') return false;
    // Only an open session can have a log that is held open, which is where systems differ.
    return reliability !== 'untested' || [...this.sessions.values()].some(({ presence }) => presence?.alive);
  }

  /**
   * Calls the source, and returns whether that worked. While the folder is missing the source is left alone,
   * because missing files prove nothing.
   */
  use(action: (source: SessionSource) => void): boolean {
    try {
      if (this.isMissing()) return false;
      action(this.source);
      return true;
    } catch (error) {
      this.fault = messageOf(error);
      return false;
    }
  }

  emit(id: string, evidence: Evidence | readonly Evidence[]): void {
    const known =
      this.sessions.get(id) ??
      newSession({ provider: this.provider.id, session: id }, this.folder, this.since);
    this.sessions.set(
      id,
      applyEvidence(known, 'type' in evidence ? [evidence] : evidence, this.support.system.clock.now()),
    );
    this.changed(id);
  }

  close(): void {
    for (const id of this.sessions.keys()) this.changed(id);
    this.shown = false;
    this.loaded = false;
    this.source.close?.();
    this.watcher?.close();
  }

  private *guarded(job: () => Job | undefined): Job {
    try {
      this.isMissing();
      yield* job() ?? [];
    } catch (error) {
      this.fault = messageOf(error);
    }
  }

  private changed(session: string): void {
    if (this.shown) this.support.changed({ provider: this.provider.id, session });
  }

  private isMissing(): boolean {
    const { files, clock } = this.support.system;
    const there = files.stat(this.folder) !== undefined;
    this.wasThere ||= there;
    this.missingSince = there || !this.wasThere ? undefined : (this.missingSince ?? clock.now());
    return this.missingSince !== undefined;
  }
}
