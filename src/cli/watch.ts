import { keyOf } from '../core/session';
import { desktopPorts } from '../jump/ports';
import { Connection } from '../monitor/control/connection';
import { headline, nameOf, tally } from '../presentation/wording';
import type { MonitorEvent } from '../protocol/snapshot';
import type { System } from '../system/system';
import { NotableChanges } from './changes';
import { listing } from './listing';
import { liveView } from './live-view';
import { warnOfSettings } from './status';
import { paint, print, printJson, signed } from './terminal';

export interface Display {
  show(event: MonitorEvent): void;
  close?(): void;
}

function jsonLines(system: System): Display {
  const changes = new NotableChanges();
  return {
    show(event) {
      const at = new Date(system.clock.now()).toISOString();
      if (event.type === 'alert') printJson({ type: 'alert', at, ...event.reminder });
      if (event.type !== 'update') return;
      for (const view of changes.of(event.changed, event.removed)) printJson({ type: 'state', at, ...view });
    },
  };
}

/** For a pipe or a file: the list once, then a line for each change. */
function textLines(system: System, connection: () => Connection): Display {
  const changes = new NotableChanges();
  let started = false;
  return {
    show(event) {
      const now = system.clock.now();
      const time = paint('grey', new Date(now).toTimeString().slice(0, 8));
      if (event.type === 'summary') return print(`${time}  While you were away: ${tally(event.reminders)}`);
      const alerted = event.type === 'alert' ? connection().sessions.get(keyOf(event.reminder)) : undefined;
      if (alerted)
        return print(`${time}  ${paint('bold', 'Alert:')} ${headline(alerted, now)}: ${nameOf(alerted)}`);
      if (event.type !== 'update') return;
      const notable = changes.of(event.changed, event.removed);
      if (!started) print(...listing(connection().snapshot(), now, 120), '');
      else
        for (const view of notable) print(`${time}  ${signed(view, headline(view, now))}: ${nameOf(view)}`);
      started = true;
    },
  };
}

export async function watch(
  system: System,
  { json, note }: { json?: boolean; note?: string },
): Promise<void> {
  warnOfSettings(system);
  const current = (): Connection => connection;
  const interactive = process.stdout.isTTY && process.env.TERM !== 'dumb';
  const display = json
    ? jsonLines(system)
    : interactive
      ? liveView(system, current, note)
      : textLines(system, current);
  let fail: (error: unknown) => void = () => undefined;
  const ended = new Promise<void>((resolve, reject) => {
    fail = reject;
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, () => resolve());
  });
  const connection = new Connection(system, desktopPorts(system), {
    event: (event) => display.show(event),
    failed: (error) => fail(error),
  });
  try {
    await connection.open();
    await ended;
  } finally {
    display.close?.();
    await connection.close();
  }
}
