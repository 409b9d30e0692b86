import { forgetOld, keptSessions } from '../core/forgetting';
import { keyOf } from '../core/session';
import { isActive } from '../core/states';
import type { Stepped } from '../core/step';
import type { TimeJump } from '../core/stopwatch';
import { messageOf } from '../core/text';
import { MINUTE, SECOND } from '../core/time-rules';
import { newWorld, type Input, type World } from '../core/world';
import type { MonitorEvent } from '../protocol/snapshot';
import { within, type Cancel } from '../system/clock';
import { Jobs } from '../system/jobs';
import type { System } from '../system/system';
import { Engine } from './engine';
import type { LookAtFocus } from './focus-watch';
import { Heartbeat } from './heartbeat';
import type { RootHost } from './root';
import { Roots } from './roots';
import { isListed } from './session-view';
import { SettingsFile } from './settings-file';
import { Store } from './store';
import { Views } from './views';
import { WorkProbe } from './work-probe';

export interface MonitorOptions {
  /** `look` writes nothing. `act` saves what a command changes. Only `watch` runs on, and alerts. */
  mode: 'look' | 'act' | 'watch';
  /** Read every session on disk, however old. */
  everything?: boolean;
  /** When taking over from another monitor: since when nothing counts as missed. */
  watchingSince?: number;
  /** Without it, no alert is held. */
  lookAtFocus?: LookAtFocus;
}

/** A part that runs beside the monitor. Only a monitor that watches has beats. */
export interface Service {
  /** The logs have been read, and nothing has been classified yet. */
  load?(): void;
  loaded?(): void;
  stepped?(result: Stepped): void;
  beat?(): void;
  close?(): void | Promise<void>;
}

export const POLL = { active: 500, idle: SECOND, roots: 5 * SECOND, sweep: 10 * MINUTE } as const;
/** The first answer waits this long for the process table and a daemon. */
const START_PATIENCE = 3 * SECOND;

/** Runs the providers into the core, and publishes what comes out. */
export class Monitor {
  readonly settings: SettingsFile;
  readonly store: Store;
  readonly board: Views;
  readonly roots: Roots;
  readonly jobs: Jobs;
  /** The last error that was not any one file's. */
  lastError?: { at: number; message: string };
  private readonly engine: Engine;
  private readonly heartbeat: Heartbeat;
  private readonly probe: WorkProbe;
  private readonly services: Service[] = [];
  private readonly listeners = new Set<(event: MonitorEvent) => void>();
  private readonly pending = new Set<Promise<unknown>>();
  private readonly lastRun = { roots: 0, sweep: 0 };

  constructor(
    readonly system: System,
    readonly options: MonitorOptions,
  ) {
    const { clock, places } = system;
    const startedAt = options.watchingSince ?? clock.now();
    this.settings = new SettingsFile(system);
    this.store = new Store(places.data, options.mode !== 'look');
    this.board = new Views(system, this.settings, options.everything ?? false);
    this.jobs = new Jobs(clock, (error) => this.failed(error));
    const policy = { alertHeadless: this.settings.current.alertHeadless, delivers: false };
    this.engine = new Engine(
      newWorld(forgetOld(this.store.load(startedAt), startedAt), policy, startedAt),
      clock,
      {
        beforeStep: () => this.heartbeat.checkClock(),
        stepped: (result) => this.stepped(result),
      },
    );
    this.heartbeat = new Heartbeat(clock, { beat: () => this.beat(), jumped: (jump) => this.jumped(jump) });
    this.probe = new WorkProbe(system, ({ session }, work) => {
      if (this.engine.session(session))
        this.push({ type: 'evidence', ref: session, root: session.root, evidence: { type: 'work', work } });
    });
    this.roots = new Roots(this.rootHost(startedAt), options.everything ?? false, ({ folder }) => {
      for (const [key, { session }] of this.world.sessions)
        if (session.root === folder) this.push({ type: 'forget', key });
    });
    this.lastRun.roots = this.lastRun.sweep = startedAt;
  }

  get world(): World {
    return this.engine.world;
  }

  add(...services: Service[]): void {
    this.services.push(...services);
  }

  /** Reads everything once. Nothing alerts before `run`. */
  async load(): Promise<void> {
    this.roots.sync(this.settings.current);
    await this.jobs.finished();
    this.tell((service) => service.load?.());
    await this.settled();
    this.jobs.defer(this.engine.start());
    await this.jobs.finished();
    this.awaited(this.probe.look(this.world.sessions.values()));
    await this.settled();
    this.engine.flush();
    this.tell((service) => service.loaded?.());
  }

  run(): void {
    this.roots.watch();
    this.applyPolicy();
    this.heartbeat.start(0);
  }

  subscribe(listener: (event: MonitorEvent) => void): Cancel {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  push(input: Input): void {
    this.engine.push(input);
  }

  /** Applies the user's own act at once, and saves it. */
  commit(inputs: Input[]): void {
    for (const input of inputs) this.push(input);
    this.engine.flush();
    this.store.save(this.world.memory);
    if (this.store.fault && this.options.mode === 'act')
      throw new Error(`${this.store.file}: ${this.store.fault}`);
  }

  /** Brings every source up to date now, for a decision that must not rest on a stale state. */
  catchUp(): void {
    if (this.settings.refresh()) this.settingsChanged();
    for (const root of this.roots.all()) root.poll();
    this.engine.flush();
  }

  /** For changes to these sessions that did not come from the core. */
  republish(keys: readonly string[]): void {
    this.publish(this.board.update(this.world, keys, this.roots.views));
  }

  failed(error: unknown): void {
    this.lastError = { at: this.system.clock.now(), message: messageOf(error) };
  }

  async close(): Promise<void> {
    this.heartbeat.stop();
    this.engine.stop();
    this.jobs.stop();
    this.store.save(this.world.memory);
    await Promise.all([this.roots.close(), ...this.services.map(async (service) => service.close?.())]);
  }

  private rootHost(startedAt: number): RootHost {
    return {
      system: this.system,
      jobs: this.jobs,
      startedAt,
      daemonAllowed: () => this.settings.current.codexDaemon,
      emit: (ref, root, evidence) => this.push({ type: 'evidence', ref, root, evidence }),
      forget: (ref) => this.push({ type: 'forget', key: keyOf(ref) }),
      session: (ref) => this.engine.session(ref),
      isKept: (session) => keptSessions(this.world.memory).has(session),
      awaited: (work) => this.awaited(work),
    };
  }

  private awaited(work: Promise<unknown>): void {
    const tracked = work
      .catch((error: unknown) => this.failed(error))
      .finally(() => this.pending.delete(tracked));
    this.pending.add(tracked);
  }

  async settled(): Promise<void> {
    await this.jobs.finished();
    const drained = async (): Promise<void> => {
      while (this.pending.size > 0) await Promise.all(this.pending);
    };
    await within(this.system.clock, START_PATIENCE, drained()).catch(() => undefined);
    await this.jobs.finished();
  }

  private publish(event: MonitorEvent | undefined): void {
    if (event) for (const listener of this.listeners) this.guarded(() => listener(event));
  }

  private stepped(result: Stepped): void {
    const { world, effects, touched } = result;
    this.publish(this.board.update(world, touched, this.roots.views));
    this.tell((service) => service.stepped?.(result));
    for (const effect of effects) {
      if (effect.type === 'transition') continue;
      // Saved first: after a crash, an alert is better missed than repeated. Its reminder stays.
      this.store.save(world.memory);
      const reminders = (effect.type === 'alert' ? [effect.key] : effect.keys).flatMap(
        (key) => this.board.reminders.get(key) ?? [],
      );
      const [reminder] = reminders;
      if (reminder)
        this.publish(effect.type === 'alert' ? { type: 'alert', reminder } : { type: 'summary', reminders });
    }
  }

  private beat(): number {
    this.guarded(() => {
      if (this.settings.refresh()) this.settingsChanged();
      if (this.isDue('roots')) this.syncRoots();
      if (this.isDue('sweep')) this.sweep();
    });
    for (const root of this.roots.all()) this.guarded(() => root.poll());
    this.tell((service) => service.beat?.());
    this.awaited(this.probe.look(this.world.sessions.values()));
    this.store.save(this.world.memory);
    for (const { state, open } of this.board.views.values()) {
      if (open !== false && isActive(state)) return POLL.active;
    }
    return POLL.idle;
  }

  private isDue(chore: keyof Monitor['lastRun']): boolean {
    const now = this.system.clock.now();
    if (Math.abs(now - this.lastRun[chore]) < POLL[chore]) return false;
    this.lastRun[chore] = now;
    return true;
  }

  private syncRoots(): void {
    if (this.roots.sync(this.settings.current)) this.republish([]);
  }

  private settingsChanged(): void {
    this.syncRoots();
    this.applyPolicy();
    this.publish({ type: 'settings' });
  }

  private applyPolicy(): void {
    const { alertHeadless, holdInFront } = this.settings.current;
    const delivers = this.options.mode === 'watch';
    const holdsInFront = delivers && holdInFront && this.options.lookAtFocus !== undefined;
    this.push({ type: 'policy', policy: { alertHeadless, delivers, holdsInFront } });
  }

  /** Looks at every file, and lets go of sessions that have aged out of the list. */
  private sweep(): void {
    const now = this.system.clock.now();
    const aged = [...this.world.sessions].filter(
      ([key, tracked]) =>
        !tracked.session.presence?.alive && !isListed(tracked, this.world.memory.marks[key], now),
    );
    for (const root of this.roots.all()) {
      root.release(
        new Set(
          aged
            .filter(([, { session }]) => this.roots.of(session) === root)
            .map(([, { session }]) => session.session),
        ),
      );
      this.jobs.defer(root.logs.sweep());
    }
    this.push({ type: 'tidy' });
  }

  /** What was written in the meantime is read before any time rule may fire. */
  private jumped(jump: TimeJump): void {
    this.push({ type: 'slept', jump });
    for (const root of this.roots.all()) this.guarded(() => root.poll());
    this.lastRun.sweep = 0;
  }

  private tell(call: (service: Service) => void): void {
    for (const service of this.services) this.guarded(() => call(service));
  }

  /** No one part's failure stops the others. */
  guarded(action: () => void): void {
    try {
      action();
    } catch (error) {
      this.failed(error);
    }
  }
}
