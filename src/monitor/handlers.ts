import { keyOf, lastActivity, mainThread } from '../core/session';
import type { Arguments, CommandName, Request, Results } from '../protocol/commands';
import type { Reminder } from '../protocol/snapshot';
import { bugReport } from './doctor/bug-report';
import { examine } from './doctor/checks';
import { HookInstaller } from './hooks/installer';
import type { Ledger } from './ledger';
import type { Monitor } from './monitor';
import { find, resolveTarget } from './targets';
import type { UsageCounter } from './usage/usage-counter';

type Handlers = { [Name in CommandName]: (args: Arguments<Name>) => Results[Name] | Promise<Results[Name]> };

export interface Parts {
  monitor: Monitor;
  ledger: Ledger;
  usage: UsageCounter;
}

const TIMELINE_ENTRIES = 200;

/** Carries out each command on a monitor in this process. */
export function requestsTo({ monitor, ledger, usage }: Parts): Request {
  const { board, system } = monitor;
  const hookStatus = (): Results['hookStatus'] => new HookInstaller(system).status();

  function acknowledge(reminders: Reminder[]): Reminder[] {
    monitor.commit(reminders.map((reminder) => ({ type: 'acknowledge', key: keyOf(reminder) })));
    return reminders;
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

    explain({ target }) {
      const { view, tracked } = find(monitor, target);
      const { prompt = null, answer = null } = mainThread(tracked.session).log;
      return {
        view,
        source: tracked.standing.source,
        prompt,
        answer,
        timeline: ledger.read(view, TIMELINE_ENTRIES),
      };
    },
    doctor: () => examine(monitor, ledger, hookStatus()),
    bugReport: async () => bugReport(monitor, ledger, await examine(monitor, ledger, hookStatus())),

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
