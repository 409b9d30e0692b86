import { keyOf } from '../../core/session';
import { oneLine } from '../../core/text';
import type { Marks } from '../../core/world';
import type { FeatureWith, Uses } from '../../monitor/feature';
import { isFolder } from '../../monitor/projects';
import { statusLine } from '../../presentation/urgency';
import type { Handlers } from '../../protocol/commands';
import type { SettingsView } from '../../protocol/settings';
import type { Reminder, SessionView } from '../../protocol/snapshot';

type Commands =
  | 'snapshot'
  | 'session'
  | 'addRoots'
  | 'line'
  | 'acknowledge'
  | 'acknowledgeAll'
  | 'snooze'
  | 'mark'
  | 'muteProject'
  | 'changeSettings';

/** Listing sessions, and what the user says about them. */
export function sessionCommands({
  system,
  mode,
  views,
  roots,
  settings,
  commit,
  catchUp,
  freshen,
}: Uses<
  'system' | 'mode' | 'views' | 'roots' | 'settings' | 'commit' | 'catchUp' | 'freshen'
>): FeatureWith<Commands> {
  function acknowledge(reminders: Reminder[]): Reminder[] {
    commit(reminders.map((reminder) => ({ type: 'acknowledge', key: keyOf(reminder) })));
    return reminders;
  }

  function mark(target: string, marks: Marks): SessionView {
    const { key, view } = views.find(target);
    commit([{ type: 'mark', key, marks }]);
    // An old session leaves the list with its pin.
    return views.sessions.get(key) ?? view;
  }

  function changeSettings(values: Record<string, unknown>): SettingsView {
    settings.change(values);
    catchUp();
    return settings.view();
  }

  const commands: Handlers<Commands> = {
    snapshot() {
      if (mode === 'watch') freshen();
      return views.snapshot();
    },
    session({ target }) {
      catchUp();
      return views.find(target).view;
    },
    async addRoots(variables) {
      await roots.add(variables);
      catchUp();
      return null;
    },
    async line(variables) {
      if (Object.keys(variables).length > 0) await roots.add(variables);
      freshen();
      return statusLine([...views.sessions.values()]);
    },
    acknowledge({ target }) {
      const reminder = views.reminders.get(views.find(target).key);
      return acknowledge(reminder ? [reminder] : []);
    },
    acknowledgeAll: () => acknowledge([...views.reminders.values()]),
    snooze: ({ target, ms }) => mark(target, { snoozedUntil: ms > 0 ? system.clock.now() + ms : undefined }),
    mark({ target, name, archived, ...flags }) {
      const marks: Marks = { ...flags };
      if (name !== undefined) marks.name = oneLine(name, 120) || undefined;
      if (archived !== undefined)
        marks.archivedAtTurn = archived ? (views.find(target).view.turn?.id ?? '') : undefined;
      return mark(target, marks);
    },
    muteProject({ target, muted }) {
      const project = views.projectOf(views.find(target).tracked);
      if (!project) throw new Error('that session has no folder');
      const others = settings.current.mutedProjects.filter(
        (folder) => !isFolder(folder, project, system.places),
      );
      changeSettings({ mutedProjects: muted ? [...others, project.folder] : others });
      return views.find(target).view;
    },
    changeSettings,
  };
  return { commands };
}
