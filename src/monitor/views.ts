import { folderOf } from '../core/session';
import type { Marks, Tracked, World } from '../core/world';
import { snapshotOf } from '../presentation/urgency';
import {
  EMPTY_OVERVIEW,
  type MonitorEvent,
  type Overview,
  type Reminder,
  type SessionView,
  type Snapshot,
} from '../protocol/snapshot';
import type { Cancel } from '../system/clock';
import type { Job } from '../system/jobs';
import type { System } from '../system/system';
import { AgentsInUse } from './agents-in-use';
import type { Errors } from './errors';
import { overviewOf } from './overview';
import { isFolder, Projects, type Project } from './projects';
import type { LoadScope } from './root';
import type { Roots } from './roots';
import { baseViewOf, isListed, isRealSession, reminderOf } from './session-view';
import type { SettingsFile } from './settings-file';
import { NoSuchSession, resolveId, resolveTarget } from './targets';

/** How many sessions get new views before the event loop has its turn. */
export const SESSIONS_PER_SLICE = 25;

function same(a: unknown, b: unknown): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}

/** The published views of the sessions. Each is updated only when its session changes. */
export class Views {
  readonly sessions = new Map<string, SessionView>();
  readonly reminders = new Map<string, Reminder>();
  overview: Overview = EMPTY_OVERVIEW;
  readonly projects: Projects;
  private readonly agentsInUse = new AgentsInUse();
  private readonly listeners = new Set<(event: MonitorEvent) => void>();

  constructor(
    private readonly from: {
      system: System;
      settings: SettingsFile;
      roots: Roots;
      errors: Errors;
      world(): World;
      awaited: (work: Promise<unknown>) => void;
    },
    /** Each part adds the view fields of one feature. */
    private readonly parts: readonly ViewFields[],
    private readonly scope: LoadScope,
  ) {
    this.projects = new Projects(from.system, {
      awaited: from.awaited,
      corrected: (isCorrected) =>
        this.republish(
          [...this.sessions].flatMap(([key, { cwd }]) => (cwd !== null && isCorrected(cwd) ? key : [])),
        ),
    });
  }

  snapshot(): Snapshot {
    return snapshotOf(this.sessions.values(), this.overview);
  }

  /** Listed sessions are searched first, then those that are loaded but not listed. */
  find(
    target: string,
    among: 'listed' | 'loaded' = 'loaded',
  ): { key: string; view: SessionView; tracked: Tracked } {
    const { sessions, memory } = this.from.world();
    const listed = [
      ...[...this.sessions].map(([key, view]) => ({ key, id: view.session })),
      ...[...this.reminders].map(([key, { id }]) => ({ key, id })),
    ];
    const loaded = (): typeof listed =>
      [...sessions].flatMap(([key, { session }]) =>
        isRealSession(session) ? { key, id: session.session } : [],
      );
    const key =
      resolveTarget(listed, [...this.sessions.values()], target, this.from.system.places) ??
      (among === 'loaded' ? resolveId(loaded(), target) : undefined);
    const tracked = sessions.get(key ?? '');
    if (!key || !tracked) throw new NoSuchSession(target);
    return { key, view: this.sessions.get(key) ?? this.viewOf(tracked, memory.marks[key]), tracked };
  }

  /** The first event is an update with every session. */
  subscribe(listener: (event: MonitorEvent) => void): Cancel {
    listener({ type: 'update', changed: this.snapshot().sessions, removed: [], overview: this.overview });
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  publish(event: MonitorEvent): void {
    for (const listener of this.listeners) this.from.errors.guard(() => listener(event));
  }

  /** Looks at these sessions and the overview again, and tells subscribers of whatever has changed. */
  republish(keys: readonly string[]): void {
    const changed: SessionView[] = [];
    const removed: string[] = [];
    const world = this.from.world();
    const now = this.from.system.clock.now();
    for (const key of keys) {
      const tracked = world.sessions.get(key);
      const marks = world.memory.marks[key];
      const listed =
        tracked &&
        (this.scope === 'everything' ? isRealSession(tracked.session) : isListed(tracked, marks, now));
      const reminder = listed ? reminderOf(tracked) : undefined;
      if (reminder) this.reminders.set(key, reminder);
      else this.reminders.delete(key);

      const view = listed ? this.viewOf(tracked, marks) : undefined;
      if (!view && this.sessions.delete(key)) removed.push(key);
      const before = this.sessions.get(key);
      // While a session works, its time has nearly always moved on, which spares the full comparison.
      if (!view || (view.activeAt === before?.activeAt && same(view, before))) continue;
      this.sessions.set(key, view);
      changed.push(view);
    }
    const roots = this.from.roots.views;
    const { extraRoots } = this.from.settings.current;
    const sessions = [...this.sessions.values()];
    const inUse = this.agentsInUse.update(sessions, now);
    const overview = {
      ...EMPTY_OVERVIEW,
      ...overviewOf(world, roots, extraRoots, sessions, [...this.reminders.values()], inUse),
      roots,
    };
    for (const part of this.parts) Object.assign(overview, part.overviewFields?.());
    if (changed.length + removed.length === 0 && same(overview, this.overview)) return;
    this.overview = overview;
    this.publish({ type: 'update', changed, removed, overview });
  }

  republishAll(): void {
    this.republish([...this.sessions.keys()]);
  }

  /** Like `republish`, for a change that is not urgent and may concern thousands of sessions. */
  *republishInSlices(keys: Iterable<string>): Job {
    const remaining = [...keys];
    // Even with no session to republish, the overview may have changed.
    do yield this.republish(remaining.splice(0, SESSIONS_PER_SLICE));
    while (remaining.length > 0);
  }

  /** The project with its real path. The path in a view has been cleaned for printing. */
  projectOf(tracked: Tracked): Project | undefined {
    const folder = folderOf(tracked.session);
    return folder === undefined ? undefined : this.projects.of(folder);
  }

  isMuted(project: Project | undefined): boolean {
    const { settings, system } = this.from;
    return settings.current.mutedProjects.some((folder) => isFolder(folder, project, system.places));
  }

  private viewOf(tracked: Tracked, marks: Marks | undefined): SessionView {
    const project = this.projectOf(tracked);
    const view = baseViewOf(tracked, marks, project, {
      isProjectMuted: this.isMuted(project),
      // Reading the answers' Markdown would take a tenth of the time of a status line.
      needsTexts: this.scope !== 'states',
    });
    for (const part of this.parts) Object.assign(view, part.viewFields?.(tracked));
    return view as SessionView;
  }
}

/** A feature fills in every field that its `protocol/view-fields.ts` declares. */
export interface ViewFields {
  viewFields?(tracked: Tracked): Partial<SessionView>;
  overviewFields?(): Partial<Overview>;
}
