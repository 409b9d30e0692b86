import { carriesOn } from '../core/queue';
import type { Tracked, World } from '../core/world';
import { snapshotOf } from '../presentation/urgency';
import {
  EMPTY_OVERVIEW,
  type MonitorEvent,
  type Overview,
  type Reminder,
  type SessionView,
  type Snapshot,
} from '../protocol/snapshot';
import { withoutWorktree } from '../providers/agent-files';
import { isFolder, projectOf, type Project } from '../system/projects';
import type { System } from '../system/system';
import type { Approvals } from './approvals/approvals';
import { exists, folderOf, isListed, overviewOf, reminderOf, viewOf } from './session-view';
import type { SettingsFile } from './settings-file';
import type { UsageCounter } from './usage/usage-counter';

const MOST_PROJECTS_CACHED = 2000;

function same(a: unknown, b: unknown): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}

/** What is published of the world, kept up to date one changed session at a time. */
export class Views {
  readonly views = new Map<string, SessionView>();
  readonly reminders = new Map<string, Reminder>();
  usage?: Pick<UsageCounter, 'tokensOf' | 'totals'>;
  approvals?: Pick<Approvals, 'active' | 'viewOf'>;
  private overview: Overview = EMPTY_OVERVIEW;
  private readonly projects = new Map<string, Project>();

  constructor(
    private readonly system: System,
    private readonly settings: SettingsFile,
    private readonly everything: boolean,
  ) {}

  snapshot(): Snapshot {
    return snapshotOf(this.views.values(), this.overview);
  }

  /** The event that tells subscribers of it, if anything they see has changed. */
  update(world: World, touched: readonly string[], roots: Overview['roots']): MonitorEvent | undefined {
    const changed: SessionView[] = [];
    const removed: string[] = [];
    const now = this.system.clock.now();
    for (const key of touched) {
      const tracked = world.sessions.get(key);
      const marks = world.memory.marks[key];
      const listed = tracked && (this.everything ? exists(tracked) : isListed(tracked, marks, now));
      const reminder = listed ? reminderOf(tracked) : undefined;
      if (reminder) this.reminders.set(key, reminder);
      else this.reminders.delete(key);

      const view = listed ? this.viewOf(world, key, tracked) : undefined;
      if (!view && this.views.delete(key)) removed.push(key);
      if (!view || same(view, this.views.get(key))) continue;
      this.views.set(key, view);
      changed.push(view);
    }
    const overview = {
      ...overviewOf(world, this.views.values(), this.reminders.values()),
      roots,
      usage: this.usage?.totals() ?? null,
      approvals: this.approvals?.active ?? false,
    };
    if (changed.length + removed.length === 0 && same(overview, this.overview)) return undefined;
    this.overview = overview;
    return { type: 'update', changed, removed, overview };
  }

  isMuted(project: Project | undefined): boolean {
    return this.settings.current.mutedProjects.some((folder) =>
      isFolder(folder, project, this.system.places.home),
    );
  }

  private viewOf({ memory, policy }: World, key: string, tracked: Tracked): SessionView {
    const marks = memory.marks[key];
    const project = this.projectAt(folderOf(tracked));
    return viewOf(tracked, {
      marks,
      project,
      projectMuted: this.isMuted(project),
      tokens: this.usage?.tokensOf(tracked.session),
      request: this.approvals?.viewOf(key),
      carriesOn: policy.delivers && carriesOn(marks?.queue, tracked.session),
    });
  }

  private projectAt(folder: string | undefined): Project | undefined {
    if (folder === undefined) return undefined;
    if (this.projects.size > MOST_PROJECTS_CACHED) this.projects.clear();
    const project =
      this.projects.get(folder) ??
      projectOf(this.system.files, withoutWorktree(folder), this.system.places.home);
    this.projects.set(folder, project);
    return project;
  }
}
