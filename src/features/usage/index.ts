import { keyOf } from '../../core/session';
import { printable } from '../../core/text';
import { SECOND } from '../../core/time-rules';
import { NO_TOKENS, type SpentSince } from '../../core/usage';
import type { Tracked } from '../../core/world';
import { english } from '../../messages/translator';
import type { FeatureWith, HandlersOf, MergesOf, Uses } from '../../monitor/feature';
import { knownSessions } from '../../monitor/stored-sessions';
import { midnightBefore } from '../../presentation/days';
import type { Arguments } from '../../protocol/commands';
import type { Spending, SpendingRow } from './protocol/spending';
import type { Overview } from '../../protocol/snapshot';
import type { Stream } from '../../protocol/streams';
import type { Job } from '../../system/jobs';
import { eraseCounts } from './count-store';
import { warnOfLimits } from './limit-warnings';
import { usageOnAllMachines } from './other-machines';
import type { USAGE_COMMANDS } from './protocol/commands';
import type { UsageFields } from './protocol/view-fields';
import { loadPrices, type Pricer } from './prices';
import { RecentSpending } from './recent-spending';
import { RegularCount } from './regular-count';
import type { report } from './report';
import { RunningCount } from './running-count';
import { StatusLines } from './status-lines';
import { inOrder } from './sums';
import { shownRoot } from './tally';

const INTERVAL = 5 * SECOND;

type Ports = Uses<
  | 'system'
  | 'mode'
  | 'world'
  | 'views'
  | 'roots'
  | 'settings'
  | 'jobs'
  | 'historyWorker'
  | 'commit'
  | 'errors'
>;

/**
 * Keeps a running count of today's tokens, which begins afresh after a restart. Reports of longer periods are made in the
 * history worker, which keeps its counts on disk.
 */
export class UsageCounter implements FeatureWith<typeof USAGE_COMMANDS> {
  readonly commands: HandlersOf<typeof USAGE_COMMANDS> = {
    usage: () => this.count().then(() => this.ports.views.snapshot()),
    spending: (args) => this.spending(args),
    eraseUsage: () => {
      eraseCounts(this.ports.system.places.data);
      return null;
    },
  };
  readonly onAllMachines: MergesOf<typeof USAGE_COMMANDS>;
  /** By provider. */
  private today = new Map<string, RunningCount>();
  private counting?: Promise<void>;
  private countedAt = -Infinity;
  private hasCounted = false;
  private readonly recent = new RecentSpending();
  private readonly priced: { with?: object; pricer?: Pricer } = {};

  private readonly lines: StatusLines;
  private readonly regularCount: RegularCount;

  constructor(private readonly ports: Ports) {
    this.lines = new StatusLines(ports);
    this.regularCount = new RegularCount(ports);
    this.onAllMachines = usageOnAllMachines(ports);
  }

  load(): void {
    this.lines.read();
  }

  poll(): void {
    if (Math.abs(this.ports.system.clock.now() - this.countedAt) >= INTERVAL) void this.count();
    this.followPrices().catch(this.ports.errors.note);
    const burners = (provider: string): string[] =>
      this.recent.burners(provider, this.ports.system.clock.now());
    warnOfLimits(this.ports, this.ports.views.overview.usage, burners);
    if (this.ports.mode === 'watch') this.regularCount.poll();
  }

  spentBy({ session }: Tracked): SpentSince | undefined {
    return this.recent.of(session, this.priced.pricer);
  }

  viewFields({ session: { provider, session } }: Tracked): UsageFields {
    const { total, cached, output } = this.today.get(provider)?.tally.sessions.get(session) ?? NO_TOKENS;
    return this.hasCounted
      ? { tokens: total, tokenParts: { cached, output } }
      : { tokens: null, tokenParts: null };
  }

  overviewFields(): Partial<Overview> {
    const now = this.ports.system.clock.now();
    const usage = [...this.today].map(([id, { tally }]) => [id, tally.usageAt(now)] as const);
    return { usage: this.hasCounted ? Object.fromEntries(usage) : null };
  }

  private async *spending(given: Arguments<'spending'>): Stream<Spending> {
    const { system, settings, historyWorker } = this.ports;
    const args = {
      ...given,
      midnight: given.midnight ?? midnightBefore(system.clock.now()),
      prices: { ...settings.current.prices, ...given.prices },
      statusLines: { costs: this.lines.costs(), windows: this.lines.windows() },
    };
    for await (const part of historyWorker.run<typeof report>('report', args, knownSessions(this.ports))) {
      if (args.by === 'project') for (const each of part.items) each.rows = await this.byProject(each.rows);
      yield part;
    }
  }

  /** The worker sums by working folder. A project may lie on a mount that sleeps, so it is looked up here. */
  private async byProject(folders: readonly SpendingRow[]): Promise<SpendingRow[]> {
    const rows: SpendingRow[] = [];
    for (const row of folders) {
      const project = row.key ? await this.ports.views.projects.examined(row.key) : undefined;
      const label = printable(project?.name ?? '') || english('monitor.noFolder');
      rows.push({ ...row, key: printable(project?.folder ?? ''), label });
    }
    return inOrder(rows, 'project');
  }

  private count(): Promise<void> {
    this.counting ??= new Promise<void>((resolve) => this.ports.jobs.defer(this.countAll(resolve))).finally(
      () => {
        this.counting = undefined;
      },
    );
    return this.counting;
  }

  /** The price table is large, so it is loaded only once the user has set a sum to watch. */
  private async followPrices(): Promise<void> {
    const { settings, views, jobs } = this.ports;
    const { spendingLimit, prices } = settings.current;
    if (spendingLimit === null || prices === this.priced.with) return;
    this.priced.with = prices;
    this.priced.pricer = await loadPrices(prices);
    jobs.defer(views.republishInSlices(views.sessions.keys()));
  }

  /** Gives each agent that has a root a count for the day that began at `midnight`. Returns whether that day is new. */
  private beginDay(midnight: number): boolean {
    const before = this.today;
    this.today = new Map();
    for (const { provider } of this.ports.roots.all()) {
      const last = before.get(provider.id);
      this.today.set(provider.id, last?.midnight === midnight ? last : new RunningCount(midnight, last));
    }
    return [...before.values()][0]?.midnight !== midnight;
  }

  private *countAll(done: () => void): Job {
    const { system, roots, views } = this.ports;
    try {
      this.countedAt = system.clock.now();
      const midnight = midnightBefore(this.countedAt);
      const isNewDay = this.beginDay(midnight);
      const changed = new Set<string>();
      for (const root of roots.all()) {
        if (!root.shown || !root.source.usage) continue;
        const provider = root.provider.id;
        const rootName = shownRoot(root, system.places);
        yield* root.source.usage(midnight, (event) => {
          const added = this.today.get(provider)?.add(event, rootName);
          if (!added || event.type !== 'response' || !event.session) return;
          changed.add(keyOf({ provider, session: event.session }));
          const session = root.sessions.get(event.session);
          if (session) this.recent.add(session, event, added);
        });
      }
      if (isNewDay) this.recent.keepOnly((key) => views.sessions.has(key));
      if (changed.size > 0) this.regularCount.tokensWereSpent();
      this.lines.read();
      for (const { provider, window } of this.lines.windows())
        this.today.get(provider)?.tally.windows.add(window);
      this.hasCounted = true;
      yield* views.republishInSlices(isNewDay ? views.sessions.keys() : changed);
    } finally {
      done();
    }
  }
}
