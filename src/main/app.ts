import { app } from 'electron';
import { keyOf } from '../core/session';
import { MINUTE } from '../core/time-rules';
import { Connection } from '../monitor/control/connection';
import type { MonitorEvent } from '../protocol/snapshot';
import { headline, nameOf, tally } from '../protocol/wording';
import type { System } from '../system/system';
import { asset } from './assets';
import { serveIpc } from './ipc';
import { trayLogos } from './logos';
import { menuOf } from './menu';
import { Notifier } from './notifier';
import { Panel } from './panel';
import { Trays } from './trays';

/** A queued prompt starts within 0.2 s of a finish, which is not worth a flash of amber. */
const TRAY_DELAY_MS = 220;

export interface RunningApp {
  openPanel(): void;
  close(): Promise<void>;
}

/** Wires the monitor to the tray, the panel and the notifications. */
export async function startApp(system: System, failed: (error: unknown) => void): Promise<RunningApp> {
  const connection = new Connection(system, {}, { event: (event) => received(event), failed });
  const panel = new Panel(() => connection.snapshot());
  const notifier = new Notifier();
  const openPanel = (): void => void panel.show(trays.bounds());
  // A reminder can be gone by the time that its menu item is clicked.
  const quietly = (work: Promise<unknown>): void => void work.catch(() => undefined);

  const trays = new Trays(
    () => {
      const snapshot = connection.snapshot();
      const items = menuOf(snapshot, system.clock.now(), {
        open: openPanel,
        acknowledge: (target) => quietly(connection.request('acknowledge', { target })),
        acknowledgeAll: () => quietly(connection.request('acknowledgeAll', {})),
        quit: () => app.quit(),
        icon: ({ state }) => asset(`logos/sign-${state}.png`),
      });
      return { items, identity: JSON.stringify([items, snapshot.reminders]) };
    },
    (bounds) => panel.toggle(bounds),
  );

  let trayTimer: NodeJS.Timeout | undefined;
  function drawTrays(): void {
    trayTimer = undefined;
    trays.show(trayLogos(connection.overview, connection.sessions));
  }

  function received(event: MonitorEvent): void {
    if (event.type === 'update') {
      trayTimer ??= setTimeout(drawTrays, TRAY_DELAY_MS);
      panel.changed();
      notifier.keepOnly(new Set(event.overview.reminders.map(({ id }) => id)));
    } else if (event.type === 'summary') {
      const reminders = event.reminders.map(({ id }) => id);
      notifier.show({
        reminders,
        title: 'While you were away',
        body: tally(event.reminders),
        state: 'finished',
        clicked: openPanel,
      });
    } else {
      const view = connection.sessions.get(keyOf(event.reminder));
      if (!view) return;
      const body = [headline(view, system.clock.now()), view.wants].filter(Boolean).join('\n');
      notifier.show({
        reminders: [event.reminder.id],
        title: nameOf(view),
        body,
        state: view.state,
        clicked: openPanel,
      });
    }
  }

  serveIpc(panel, connection.request, {
    drawn: ({ height }) => panel.drawn(height),
    hide: () => panel.hide(),
    quit: () => app.quit(),
  });
  await connection.open();
  drawTrays();
  setInterval(drawTrays, MINUTE);

  return {
    openPanel,
    close() {
      notifier.keepOnly(new Set());
      return connection.close();
    },
  };
}
