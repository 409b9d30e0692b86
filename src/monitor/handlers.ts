import { keyOf } from '../core/session';
import type { Arguments, CommandName, Request, Results } from '../protocol/commands';
import type { Reminder } from '../protocol/snapshot';
import type { Monitor } from './monitor';
import { resolveTarget } from './targets';

type Handlers = { [Name in CommandName]: (args: Arguments<Name>) => Results[Name] | Promise<Results[Name]> };

/** Carries out each command on a monitor in this process. */
export function requestsTo(monitor: Monitor): Request {
  const { board } = monitor;

  function acknowledge(reminders: Reminder[]): Reminder[] {
    monitor.commit(reminders.map((reminder) => ({ type: 'acknowledge', key: keyOf(reminder) })));
    return reminders;
  }

  const handlers: Handlers = {
    snapshot() {
      if (monitor.options.mode === 'watch') monitor.catchUp();
      return board.snapshot();
    },
    acknowledge({ target }) {
      const reminder = board.reminders.get(resolveTarget(board, target));
      return acknowledge(reminder ? [reminder] : []);
    },
    acknowledgeAll: () => acknowledge([...board.reminders.values()]),
  };
  return async (name, args) => handlers[name](args);
}
