import { keyOf } from '../../core/session';
import type { StepResult } from '../../core/step';
import type { Tracked } from '../../core/world';
import type { FeatureWith, HandlersOf, Uses } from '../../monitor/feature';
import { agentNameOf, titleOf } from '../../monitor/session-view';
import { Checkout } from './edits';
import type { CONCERN_COMMANDS } from './protocol/commands';
import type { Concern, ConcernFields } from './protocol/view-fields';
import { NO_RECEIPT, receiptOf } from './receipt';
import { repeating } from './repeating';
import { SharedFiles } from './shared-files';
import { Spending, type SpentBy } from './spending';
import { concernMarks } from './stored';

const IDS_KEPT = 20;

type Ports = Uses<
  | 'system'
  | 'isActive'
  | 'world'
  | 'views'
  | 'roots'
  | 'settings'
  | 'commit'
  | 'catchUp'
  | 'historyWorker'
  | 'errors'
>;

/**
 * Finds problems that a session's state does not show: a command that keeps failing, a shared file or high
 * spending.
 */
export class Concerns implements FeatureWith<typeof CONCERN_COMMANDS> {
  private readonly sharedFiles: SharedFiles;
  private readonly spending: Spending;

  readonly commands: HandlersOf<typeof CONCERN_COMMANDS> = {
    dismissConcerns: ({ target, ids, undo }) => {
      const { views, world, commit, catchUp } = this.ports;
      catchUp();
      const { key, view } = views.find(target);
      const chosen = ids ?? view.concerns.map(({ id }) => id);
      const others = (concernMarks.of(world(), key).dismissedConcerns ?? []).filter(
        (id) => !chosen.includes(id),
      );
      commit([
        concernMarks.change(key, {
          dismissedConcerns: undo ? others : [...others, ...chosen].slice(-IDS_KEPT),
        }),
      ]);
      return chosen;
    },
  };

  constructor(
    private readonly ports: Ports,
    spentBy: SpentBy,
  ) {
    this.sharedFiles = new SharedFiles({
      now: () => ports.system.clock.now(),
      checkoutOf: (tracked) => this.checkoutOf(tracked),
      namesOf: (key) => this.namesOf(key),
    });
    this.spending = new Spending(ports, spentBy, () => this.ports.views.republishAll());
    ports.views.subscribe(({ type }) => {
      if (type === 'settings') this.ports.views.republishAll();
    });
  }

  viewFields(tracked: Tracked): ConcernFields {
    let checkout: Checkout | undefined;
    const checkoutOf = (): Checkout => (checkout ??= this.checkoutOf(tracked));
    return {
      concerns: this.concernsOf(tracked),
      ...(tracked.verdict.state === 'working' ? NO_RECEIPT : receiptOf(tracked.session, checkoutOf)),
      otherEdit: this.ports.settings.current.concernSharedFile ? this.sharedFiles.otherEditOf(tracked) : null,
    };
  }

  stepped({ touched }: StepResult): void {
    this.followEdits(touched);
  }

  poll(): void {
    this.followEdits(this.sharedFiles.sessions);
    this.announce();
  }

  private concernsOf(tracked: Tracked): Concern[] {
    const { settings, world } = this.ports;
    const { concernRepeating, concernSharedFile, concernSpending } = settings.current;
    const key = keyOf(tracked.session);
    const { dismissedConcerns = [] } = concernMarks.of(world(), key);
    const found = [
      concernRepeating ? repeating(tracked) : undefined,
      concernSpending ? this.spending.concernOf(tracked) : undefined,
      ...(concernSharedFile ? this.sharedFiles.concernsOf(key) : []),
    ];
    return found.flatMap((concern) => (concern && !dismissedConcerns.includes(concern.id) ? concern : []));
  }

  /** An edit in one session can begin or end a concern in another, or add a warning to another's open request. */
  private followEdits(keys: readonly string[]): void {
    const { world, views } = this.ports;
    const changed = keys.filter((key) => this.sharedFiles.update(key, world().sessions.get(key)));
    if (changed.length === 0) return;
    views.republish([...new Set([...changed, ...this.sharedFiles.sessions, ...views.reminders.keys()])]);
  }

  /** It is saved first: after a crash, an announcement is better missed than repeated. */
  private announce(): void {
    const { views, world, commit, isActive } = this.ports;
    for (const { id, ...session } of views.overview.concerns) {
      const key = keyOf(session);
      const { announcedConcerns = [] } = concernMarks.of(world(), key);
      const concern = views.sessions.get(key)?.concerns.find((each) => each.id === id);
      if (!concern || announcedConcerns.includes(id) || !isActive()) continue;
      commit([concernMarks.change(key, { announcedConcerns: [...announcedConcerns, id].slice(-IDS_KEPT) })]);
      views.publish({ type: 'concern', ...session, id, words: concern.words });
    }
  }

  private checkoutOf(tracked: Tracked): Checkout {
    return new Checkout(
      tracked.session,
      this.ports.views.projectOf(tracked),
      this.ports.system.places.platform,
    );
  }

  private namesOf(key: string): { title: string; agentName: string } {
    const { sessions, memory } = this.ports.world();
    const session = sessions.get(key)?.session;
    if (!session) return { title: 'another session', agentName: '' };
    return { title: titleOf(session, memory.marks[key]), agentName: agentNameOf(session) };
  }
}
