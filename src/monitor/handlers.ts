import { keyOf, lastActivity, mainThread } from '../core/session';
import { oneLine } from '../core/text';
import type { Marks } from '../core/world';
import type { Arguments, CommandName, Request, Results } from '../protocol/commands';
import type { Reminder, SessionView } from '../protocol/snapshot';
import { shortenHome } from '../system/places';
import { isFolder } from '../system/projects';
import type { AlertCommand } from './alert-command';
import type { Approvals } from './approvals/approvals';
import { bugReport } from './doctor/bug-report';
import { examine } from './doctor/checks';
import { HookInstaller } from './hooks/installer';
import type { Ledger } from './ledger';
import type { Locator } from './locator';
import type { Monitor } from './monitor';
import type { Queues } from './queue/queues';
import type { Sender } from './queue/sender';
import { find, resolveTarget } from './targets';
import type { UsageCounter } from './usage/usage-counter';

type Handlers = { [Name in CommandName]: (args: Arguments<Name>) => Results[Name] | Promise<Results[Name]> };

export interface Parts {
  monitor: Monitor;
  ledger: Ledger;
  usage: UsageCounter;
  locator: Locator;
  alertCommand: AlertCommand;
  approvals: Approvals;
  queues: Queues;
  sender: Sender;
}

const TIMELINE_ENTRIES = 200;

/** Carries out each command on a monitor in this process. */
export function requestsTo(parts: Parts): Request {
  const { monitor, ledger, usage, locator, approvals, queues, sender } = parts;
  const { board, system, settings } = monitor;
  const hookStatus = (): Results['hookStatus'] => new HookInstaller(system).status();

  function acknowledge(reminders: Reminder[]): Reminder[] {
    monitor.commit(reminders.map((reminder) => ({ type: 'acknowledge', key: keyOf(reminder) })));
    return reminders;
  }

  function mark(target: string, marks: Marks): SessionView {
    const { key, view } = find(monitor, target);
    monitor.commit([{ type: 'mark', key, marks }]);
    // An old session leaves the list with its pin.
    return board.views.get(key) ?? view;
  }

  function changeSettings(values: Record<string, unknown>): Results['settings'] {
    settings.change(values);
    monitor.catchUp();
    return settings.view();
  }

  const handlers: Handlers = {
    async snapshot({ countUsage }) {
      if (monitor.options.mode === 'watch') monitor.catchUp();
      if (countUsage) await usage.count();
      return board.snapshot();
    },
    acknowledge({ target }) {
      const reminder = board.reminders.get(resolveTarget(board, target));
      return acknowledge(reminder ? [reminder] : []);
    },
    acknowledgeAll: () => acknowledge([...board.reminders.values()]),

    snooze: ({ target, ms }) => mark(target, { snoozedUntil: ms > 0 ? system.clock.now() + ms : undefined }),
    mark({ target, name, archived, ...flags }) {
      const marks: Marks = { ...flags };
      if (name !== undefined) marks.name = oneLine(name, 120) || undefined;
      if (archived !== undefined)
        marks.archivedAtTurn = archived ? (find(monitor, target).view.turn?.id ?? '') : undefined;
      return mark(target, marks);
    },
    muteProject({ target, muted }) {
      const { project } = find(monitor, target).view;
      if (!project) throw new Error('that session has no folder');
      const others = settings.current.mutedProjects.filter(
        (folder) => !isFolder(folder, project, system.places.home),
      );
      changeSettings({ mutedProjects: muted ? [...others, project.folder] : others });
      return find(monitor, target).view;
    },
    settings: () => settings.view(),
    changeSettings,

    session({ target }) {
      monitor.catchUp();
      return find(monitor, target).view;
    },
    decide: ({ target, answer, askedAt }) => approvals.decide(target, answer, askedAt),
    queue: ({ target }) => queues.view(target),
    changeQueue: (change) => queues.edit(change),
    obstacle: ({ target }) => sender.lastingObstacle(find(monitor, target).tracked.session),
    async sendNow({ target, id }) {
      await sender.sendNow(find(monitor, target).key, id);
      return queues.view(target);
    },

    async locate({ target }) {
      // A process may have ended, or a session been reopened, since the last poll.
      monitor.catchUp();
      const { key, tracked } = find(monitor, target);
      return {
        key,
        reminder: board.reminders.get(key)?.id ?? null,
        where: await locator.locate(tracked.session),
      };
    },
    arrived({ key, reminder, pick }) {
      if (pick) locator.picked.set(key, pick);
      acknowledge([...board.reminders.values()].filter(({ id }) => id === reminder));
      return null;
    },

    explain({ target }) {
      const { view, tracked } = find(monitor, target);
      const { prompt = null, answer = null } = mainThread(tracked.session).log;
      return {
        view,
        source: tracked.shown.source,
        folder: view.cwd && shortenHome(view.cwd, system.places.home),
        archivedByCli: tracked.session.details.archived === true,
        projectMuted: board.isMuted(view.project ?? undefined),
        prompt,
        answer,
        timeline: ledger.read(view, TIMELINE_ENTRIES),
      };
    },
    doctor: () => examine(parts, hookStatus()),
    bugReport: async () => bugReport(monitor, ledger, await examine(parts, hookStatus())),

    hookStatus,
    versions() {
      const sessions = [...monitor.world.sessions.values()]
        .map(({ session }) => session)
        .filter(({ details }) => details.version);
      sessions.sort((a, b) => lastActivity(a) - lastActivity(b));
      return Object.fromEntries(sessions.map(({ root, details }) => [root, details.version]));
    },
  };
  return async (name, args) => handlers[name](args);
}
