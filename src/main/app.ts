import { app, powerMonitor } from 'electron';
import { keyOf } from '../core/session';
import { messageOf } from '../core/text';
import { MINUTE, SECOND } from '../core/time-rules';
import type { Feed } from '../feed/feed';
import { LocalFeed } from '../feed/local-feed';
import { desktopPorts } from '../jump/ports';
import type { Opening } from '../protocol/ipc';
import { isPaused, pauseForAnHour, SNOOZE } from '../protocol/pausing';
import type { Settings } from '../protocol/settings';
import type { MonitorEvent } from '../protocol/snapshot';
import type { System } from '../system/system';
import { appCommands } from './app-commands';
import { asset } from './assets';
import { serveIpc } from './ipc';
import { Jumps } from './jumps';
import { trayLogos } from './logos';
import { menuOf, type MenuActions } from './menu';
import { NotificationScheduler } from './notification-scheduler';
import { Notifier, type Responses } from './notifier';
import { Panel } from './panel';
import { Shortcut } from './shortcut';
import { Trays } from './trays';

/** A queued prompt starts within 0.2 s of a finish, which is not worth a flash of amber. */
const TRAY_DELAY_MS = 220;
/** The logo and the first alerts come first. */
const PANEL_DELAY_MS = 2000;

/** Wires the monitor to the tray, the panel and the notifications. */
export class TrayApp {
  readonly feed: Feed;
  readonly panel: Panel;
  readonly notifier: Notifier;
  readonly jumps: Jumps;
  readonly shortcut = new Shortcut(() => this.jumps.next());
  private readonly scheduler: NotificationScheduler;
  private readonly trays: Trays;
  private trayTimer?: NodeJS.Timeout;

  constructor(readonly system: System) {
    const idleMs = (): number =>
      powerMonitor.getSystemIdleState(1) === 'locked' ? Infinity : powerMonitor.getSystemIdleTime() * SECOND;
    this.feed = new LocalFeed(system, desktopPorts(system, idleMs));
    this.panel = new Panel(() => ({ snapshot: this.feed.snapshot(), settings: this.feed.settings }));
    this.notifier = new Notifier(system.run);
    this.jumps = new Jumps(system, this.feed, {
      stranded: () => this.open(),
      remark: (text) => this.remark(text),
    });
    this.trays = new Trays(
      () =>
        menuOf(
          this.feed.snapshot(),
          isPaused(this.settings, system.clock.now()),
          system.clock.now(),
          this.menuActions(),
        ),
      (bounds) => this.panel.isToggledOpen() && this.open(undefined, bounds),
    );
    this.scheduler = new NotificationScheduler(system.clock, this.feed, () => this.settings, {
      show: (wording, reminders) => this.notifier.show(wording, reminders, this.responsesTo(reminders)),
      keepOnly: (reminders) => this.notifier.keepOnly(reminders),
    });
  }

  get settings(): Settings {
    return this.feed.settings.settings;
  }

  async start(failed: (error: unknown) => void): Promise<void> {
    serveIpc(this.panel, this.feed, appCommands(this));
    powerMonitor.on('suspend', () => this.scheduler.away('asleep'));
    powerMonitor.on('resume', () => this.scheduler.back('asleep'));
    powerMonitor.on('lock-screen', () => this.scheduler.away('locked'));
    powerMonitor.on('unlock-screen', () => this.scheduler.back('locked'));
    this.shortcut.set(this.settings.shortcut);
    await this.feed.open({
      event: (event) => this.received(event),
      previewed: () => this.drawTrays(),
      failed,
    });
    this.drawTrays();
    setTimeout(() => this.panel.prepare(), PANEL_DELAY_MS);
    setInterval(() => this.drawTrays(), MINUTE);
  }

  open(screen?: Opening['screen'], logo = this.trays.bounds()): void {
    void this.panel.show(logo, { screen, jumped: this.jumps.take() });
  }

  close(): Promise<void> {
    this.notifier.keepOnly(new Set());
    return this.feed.close();
  }

  private received(event: MonitorEvent): void {
    if (event.type === 'settings') this.shortcut.set(this.settings.shortcut);
    this.scheduler.received(event);
    this.panel.changed();
    this.trayTimer ??= setTimeout(() => this.drawTrays(), TRAY_DELAY_MS);
  }

  private drawTrays(): void {
    this.trayTimer = undefined;
    this.trays.show(trayLogos(this.feed.overview, this.feed.sessions, this.settings.hidePreviews));
  }

  private remark(body: string): void {
    this.notifier.remark({ title: 'Turnlight', body, state: 'idle' }, { clicked: () => this.open() });
  }

  private attempt(work: Promise<unknown>): void {
    work.catch((error: unknown) => this.remark(messageOf(error)));
  }

  private menuActions(): MenuActions {
    const { request } = this.feed;
    return {
      open: () => this.open(),
      settings: () => this.open('settings'),
      jump: (key) => void this.jumps.fromOutside(key),
      next: () => this.jumps.next(),
      acknowledge: (target) => this.attempt(request('acknowledge', { target })),
      acknowledgeAll: () => this.attempt(request('acknowledgeAll', {})),
      snooze: (target) => this.attempt(request('snooze', { target, ms: SNOOZE })),
      pause: (on) => this.attempt(request('changeSettings', pauseForAnHour(on, this.system.clock.now()))),
      quit: () => app.quit(),
      icon: ({ state }) => asset(`logos/sign-${state}.png`),
    };
  }

  /** Some of a merged notification's reminders may be gone by the time that it is clicked. */
  private responsesTo(ids: readonly string[]): Responses {
    const actions = this.menuActions();
    const standing = (): { id: string; key: string }[] =>
      this.feed.overview.reminders.flatMap((each) =>
        ids.includes(each.id) ? { id: each.id, key: keyOf(each) } : [],
      );
    return {
      clicked() {
        const [only, ...others] = standing();
        if (only && others.length === 0) actions.jump(only.key);
        else actions.open();
      },
      buttons: [
        { text: 'Acknowledge', pressed: () => standing().forEach(({ id }) => actions.acknowledge(id)) },
        { text: 'Snooze', pressed: () => standing().forEach(({ key }) => actions.snooze(key)) },
      ],
    };
  }
}
