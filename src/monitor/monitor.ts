import { forgetOld, keptSessions } from '../core/forgetting';
import { isActive } from '../core/states';
import type { StepResult } from '../core/step';
import type { TimeJump } from '../core/stopwatch';
import { MINUTE, SECOND } from '../core/time-rules';
import {
  emptyMemory,
  newWorld,
  type AlertHold,
  type Input,
  type Memory,
  type Policy,
  type World,
} from '../core/world';
import { english } from '../messages/translator';
import { urgencyOf } from '../presentation/urgency';
import type { Snapshot } from '../protocol/snapshot';
import { within } from '../system/clock';
import { FolderWatch } from '../system/folder-watch';
import { Jobs } from '../system/jobs';
import type { Environment } from '../system/places';
import type { System } from '../system/system';
import { Engine } from './engine';
import { Errors } from './errors';
import type { Feature, Ports } from './feature';
import { HistoryWorker } from './history-worker';
import { hookLayout } from './hook-layout';
import { Ledger } from './ledger';
import { POLL_INTERVAL, Poller } from './poller';
import type { LoadScope } from './root';
import { Roots } from './roots';
import { isListed } from './session-view';
import { SettingsFile } from './settings-file';
import { restored, Store } from './store';
import type { MarksFormat } from './stored-marks';
import { Views } from './views';
import { WorkProbe } from './work-probe';

export interface MonitorOptions {
  mode: Ports['mode'];
  scope?: LoadScope;
  /** The asker is about to ask the history, so its worker starts while the sessions are read. */
  readsHistory?: boolean;
  /** When this monitor takes over from another, nothing after this time counts as missed. */
  watchingSince?: number;
  /** What this process knew before, in case the store has been deleted. */
  memory?: Memory;
  addedRoots?: Map<string, Environment>;
  ownerProblem?: Ports['ownerProblem'];
  /** Is called with the open sessions, before the others are read. */
  preview?: (snapshot: Snapshot) => void;
  /** A feature checks which window is in front, and alerts wait for its answer. */
  probesFocus?: boolean;
  /**
   * Asked before anything is saved, announced or sent, because a monitor that was suspended may have been
   * replaced.
   */
  ownsStore?: () => boolean;
}

const CHORE_INTERVAL = { roots: 5 * SECOND, tidy: 10 * MINUTE } as const;
/** The largest share of its time that a monitor spends polling for queries, however many status bars ask. */
const QUESTIONS_SHARE = 0.05;
/** The first answer waits this long for the process table and a daemon. */
const START_PATIENCE = 3 * SECOND;

/** Runs the providers into the core, and publishes what comes out. */
export class Monitor {
  readonly ports: Ports;
  private readonly settings: SettingsFile;
  private readonly store: Store;
  private readonly errors: Errors;
  private readonly jobs: Jobs;
  private readonly roots: Roots;
  private readonly views: Views;
  private readonly engine: Engine;
  private readonly poller: Poller;
  /** Ends a rest when the settings, the hooks or the reports change. */
  private readonly dataWatcher: FolderWatch;
  private readonly historyWorker: HistoryWorker;
  private readonly probe: WorkProbe;
  private readonly features: Feature[] = [];
  private readonly pending = new Set<Promise<unknown>>();
  private readonly lastRun: { roots: number; tidy: number };
  private freshened = { at: 0, took: 0 };
  private closed = false;

  constructor(
    private readonly system: System,
    private readonly options: MonitorOptions,
    featureMarks: readonly MarksFormat[],
  ) {
    const { clock, places } = system;
    const { mode, scope = 'recent' } = options;
    const now = clock.now();
    const world = (): World => this.engine.world;
    const settled = (): Promise<void> => this.settled();
    const awaited = (work: Promise<unknown>): void => this.awaited(work);
    this.settings = new SettingsFile(system);
    this.store = new Store(places.data, mode !== 'look', featureMarks);
    this.errors = new Errors(clock);
    this.jobs = new Jobs(clock, this.errors.note);
    const { settings, store, errors, jobs } = this;
    this.roots = new Roots(
      {
        system,
        jobs,
        settled,
        awaited,
        isOn: (name) => settings.isOn(name),
        isKept: (session) => keptSessions(world().memory).has(session),
        changed: (ref) => {
          this.engine.sessionChanged(ref);
          this.poller.wake();
        },
      },
      settings,
      scope,
      options.addedRoots,
    );
    const { roots } = this;
    this.views = new Views({ system, settings, roots, errors, world, awaited }, this.features, scope);
    const { views } = this;
    const memory = forgetOld(
      restored(store.load(now), options.memory) ?? emptyMemory(options.watchingSince ?? now),
      now,
    );
    this.engine = new Engine(newWorld(memory, this.policy(false)), clock, {
      session: (ref) => roots.session(ref),
      mayStep: () => {
        this.poller.checkClock();
        return this.isActive();
      },
      stepped: (result) => this.stepped(result),
    });
    this.poller = new Poller(clock, {
      poll: () => this.poll(),
      isAnySessionActive: () => this.isAnySessionActive(),
      mayRest: () => this.mayRest(),
      jumped: (jump) => this.jumped(jump),
    });
    this.dataWatcher = new FolderWatch(system, () => this.poller.interruptRest());
    this.probe = new WorkProbe(system, (session, evidence) => {
      const root = roots.of(session);
      if (root?.sessions.has(session.session)) root.emit(session.session, evidence);
    });
    this.historyWorker = new HistoryWorker(system);
    this.lastRun = { roots: now, tidy: now };
    this.ports = {
      system,
      mode,
      scope,
      world,
      settled,
      views,
      roots,
      settings,
      store,
      jobs,
      errors,
      ownerProblem: options.ownerProblem,
      historyWorker: this.historyWorker,
      ledger: new Ledger(places.data),
      isActive: () => this.isActive(),
      awaited,
      push: (input) => this.engine.push(input),
      commit: (inputs) => this.commit(inputs),
      catchUp: () => this.catchUp(),
      freshen: () => this.freshen(),
    };
  }

  /** Reads everything once. Nothing alerts before `run`. */
  async load(features: Feature[]): Promise<void> {
    this.features.push(...features);
    const { watchingSince, preview, readsHistory } = this.options;
    if (readsHistory) this.historyWorker.start();
    await this.roots.sync(watchingSince, 'open');
    if (preview) {
      this.jobs.defer(this.engine.takeIn());
      await this.jobs.finished();
      preview(this.views.snapshot());
    }
    this.roots.loadTheRest();
    await this.jobs.finished();
    this.tell((feature) => feature.load?.());
    await this.settled();
    this.jobs.defer(this.engine.takeIn());
    await this.jobs.finished();
    // Each of the remaining steps takes a while, and together they would stall the tray.
    await this.system.clock.pause();
    this.engine.start();
    this.awaited(
      this.probe.look(this.engine.world, this.options.scope === 'states' || this.options.scope === 'open'),
    );
    this.tell((feature) => feature.classified?.());
    await this.settled();
    await this.system.clock.pause();
    this.engine.flush();
    this.tell((feature) => feature.loaded?.());
    await this.system.clock.pause();
  }

  run(): void {
    this.roots.watch();
    this.engine.push({ type: 'policy', policy: this.policy(true) });
    this.forgetGone();
    this.poller.start();
  }

  async close(): Promise<void> {
    if (this.closed) return;
    this.save();
    this.closed = true;
    this.poller.stop();
    this.dataWatcher.close();
    this.engine.stop();
    this.jobs.stop();
    this.roots.close();
    await Promise.all(this.features.map(async (feature) => feature.close?.()));
    await Promise.all([this.historyWorker.close(), this.store.flushed()]);
  }

  private isActive(): boolean {
    return !this.closed && (this.options.ownsStore?.() ?? true);
  }

  private save(): void {
    if (this.isActive()) this.store.save(this.engine.world.memory);
  }

  private commit(inputs: Input[]): void {
    for (const input of inputs) this.engine.push(input);
    this.poller.wake();
    this.engine.flush();
    this.save();
    if (!this.isActive()) throw new Error(english('monitor.app.restarted'));
    if (this.store.fault && this.options.mode === 'act')
      throw new Error(`${this.store.file}: ${this.store.fault}`);
  }

  private catchUp(): void {
    this.jobs.withoutSlices(() => this.pollSources());
    this.engine.flush();
  }

  private freshen(): void {
    const at = this.system.clock.now();
    const freshFor = Math.min(this.freshened.took / QUESTIONS_SHARE, POLL_INTERVAL.active);
    if (Math.abs(at - this.freshened.at) < freshFor) return this.engine.flush();
    this.pollSources();
    this.engine.flush();
    this.freshened = { at, took: this.system.clock.now() - at };
  }

  private pollSources(): void {
    if (this.settings.refresh()) {
      this.syncRoots();
      this.engine.push({ type: 'policy', policy: this.policy(this.options.mode === 'watch') });
      this.views.publish({ type: 'settings' });
    } else if (this.roots.hasArrival()) this.syncRoots();
    for (const root of this.roots.all()) root.poll();
  }

  private awaited(work: Promise<unknown>): void {
    const tracked = work.catch(this.errors.note).finally(() => this.pending.delete(tracked));
    this.pending.add(tracked);
  }

  private async settled(): Promise<void> {
    await this.jobs.finished();
    const drained = async (): Promise<void> => {
      while (this.pending.size > 0) await Promise.all(this.pending);
    };
    await within(this.system.clock, START_PATIENCE, drained()).catch(() => undefined);
    await this.jobs.finished();
  }

  private stepped(result: StepResult): void {
    this.views.republish(result.touched);
    this.tell((feature) => feature.stepped?.(result));
    for (const key of result.touched) this.updateAlertHolds(key);
    for (const effect of result.effects) {
      if (effect.type === 'transition') continue;
      // Saved first: after a crash, an alert is better missed than repeated. Its reminder stays.
      this.save();
      const keys = effect.type === 'alert' ? [effect.key] : effect.keys;
      const reminders = keys
        .flatMap((key) => this.views.reminders.get(key) ?? [])
        .sort((a, b) => urgencyOf(a.state) - urgencyOf(b.state) || a.since - b.since);
      const [reminder] = reminders;
      if (reminder && this.isActive())
        this.views.publish(
          effect.type === 'alert' ? { type: 'alert', reminder } : { type: 'summary', reminders },
        );
    }
  }

  private updateAlertHolds(key: string): void {
    const tracked = this.engine.world.sessions.get(key);
    if (!tracked) return;
    const holds: AlertHold[] = [];
    this.tell((feature) => {
      const hold = feature.alertHold?.(tracked);
      if (hold) holds.push(hold);
    });
    if (JSON.stringify(holds) !== JSON.stringify(tracked.holds))
      this.engine.push({ type: 'hold-alerts', key, holds });
  }

  private poll(): void {
    if (!this.isActive()) return;
    this.errors.guard(() => {
      this.pollSources();
      if (this.isDue('roots')) this.syncRoots();
      if (this.isDue('tidy')) this.tidy();
      const { places } = this.system;
      for (const folder of [places.data, hookLayout(places).folder]) this.dataWatcher.watchIfThere(folder);
    });
    this.tell((feature) => feature.poll?.());
    this.awaited(this.probe.look(this.engine.world));
    this.save();
  }

  private isAnySessionActive(): boolean {
    for (const { state, open } of this.views.sessions.values())
      if (open !== false && isActive(state)) return true;
    return false;
  }

  private mayRest(): boolean {
    return (
      this.dataWatcher.fault === undefined &&
      !this.roots.all().some((root) => root.needsPolls()) &&
      !this.features.some((feature) => feature.needsPolls?.())
    );
  }

  private isDue(chore: keyof Monitor['lastRun']): boolean {
    const now = this.system.clock.now();
    if (Math.abs(now - this.lastRun[chore]) < CHORE_INTERVAL[chore]) return false;
    this.lastRun[chore] = now;
    return true;
  }

  private syncRoots(): void {
    const before = JSON.stringify(this.roots.views);
    this.roots.sync().catch(this.errors.note);
    if (JSON.stringify(this.roots.views) !== before) this.views.republish([]);
  }

  private policy(delivers: boolean): Policy {
    const { alertHeadless, holdInFront } = this.settings.current;
    return { alertHeadless, delivers, holdsInFront: delivers && holdInFront && this.options.probesFocus };
  }

  /** Lets go of sessions that have aged out of the list. */
  private tidy(): void {
    const now = this.system.clock.now();
    const { sessions, memory } = this.engine.world;
    const aged = [...sessions].flatMap(([key, tracked]) =>
      tracked.session.presence?.alive || isListed(tracked, memory.marks[key], now) ? [] : tracked.session,
    );
    for (const root of this.roots.all()) {
      const unlisted = new Set(
        aged.flatMap(({ provider, session }) => (provider === root.provider.id ? session : [])),
      );
      root.use((source) => source.tidy && this.jobs.defer(source.tidy(unlisted)));
    }
    this.forgetGone();
  }

  private forgetGone(): void {
    const { sessions, memory } = this.engine.world;
    const has = (key: string): boolean =>
      sessions.has(key) ||
      this.roots
        .all()
        .some(
          ({ provider: { id }, source }) => key.startsWith(`${id}:`) && source.has(key.slice(id.length + 1)),
        );
    const remembered = [...Object.keys(memory.marks), ...Object.keys(memory.reminders)];
    this.errors.guard(() =>
      this.engine.push({ type: 'tidy', gone: new Set(remembered.filter((key) => !has(key))) }),
    );
  }

  /** What was written in the meantime is read before any time rule may fire. */
  private jumped(jump: TimeJump): void {
    this.engine.push({ type: 'time-jump', jump });
    for (const root of this.roots.all()) root.poll();
    this.lastRun.tidy = 0;
  }

  private tell(call: (feature: Feature) => void): void {
    for (const feature of this.features) this.errors.guard(() => call(feature));
  }
}
