import path from 'node:path';
import QuickLRU from 'quick-lru';
import { liveRecord } from '../../core/reminders';
import { resolveDecision, type Decision } from '../../core/request';
import { keyOf } from '../../core/session';
import type { StepResult } from '../../core/step';
import type { AlertHold, Tracked } from '../../core/world';
import { english } from '../../messages/translator';
import type { FeatureWith, HandlersOf, Uses } from '../../monitor/feature';
import { hookLayout } from '../../monitor/hook-layout';
import { entryOf } from '../../monitor/ledger';
import { isPromptId } from '../../monitor/targets';
import type { Arguments, Result } from '../../protocol/commands';
import type { Overview } from '../../protocol/snapshot';
import type { DirectRequest } from '../../providers/provider';
import { randomId } from '../../system/random-id';
import { Modes } from './modes';
import { STALE, viewOf, type Offer } from './offer';
import { pluginChannelIn } from './plugin-files';
import type { APPROVAL_COMMANDS } from './protocol/commands';
import type { ApprovalFields } from './protocol/view-fields';
import { RequestFolder } from './request-folder';
import { WaitingHooks } from './waiting-hooks';

/** Lets the user answer permission requests, questions and plans from Turnlight. */
export class Approvals implements FeatureWith<typeof APPROVAL_COMMANDS> {
  readonly commands: HandlersOf<typeof APPROVAL_COMMANDS> = {
    decide: (args) => this.decide(args),
    setMode: ({ target, mode }) => {
      this.ports.catchUp();
      this.modes.choose(this.ports.views.find(target).tracked.session, mode);
      return null;
    },
  };
  /** The user has turned answering on, so the folder for requests exists. */
  private active = false;
  private readonly requests: RequestFolder;
  private readonly modes: Modes;
  private readonly hooks: WaitingHooks;
  private readonly ids = new WeakMap<DirectRequest, string>();
  private readonly firstOffers = new QuickLRU<string, string>({ maxSize: 1000 });
  private readonly deciding = new Set<string>();

  constructor(
    private readonly ports: Uses<
      | 'system'
      | 'isActive'
      | 'world'
      | 'views'
      | 'roots'
      | 'ledger'
      | 'catchUp'
      | 'errors'
      | 'push'
      | 'commit'
    >,
  ) {
    this.requests = new RequestFolder(ports.system, hookLayout(ports.system.places).requests);
    this.modes = new Modes(ports, this.requests.folder);
    this.hooks = new WaitingHooks(ports, this.requests, this.modes, (key, offer) =>
      this.record(key, offer, { answer: 'allow' }, 'allowed-by-mode'),
    );
  }

  poll(): void {
    const { views, roots, system } = this.ports;
    const before = this.active;
    this.active = this.requests.open();
    this.modes.poll();
    this.hooks.poll(this.active);
    for (const { source, provider } of roots.all()) {
      const changed = (session: string): void => views.republish([keyOf({ provider: provider.id, session })]);
      const isAnswered = this.active && !this.isLeftOut(provider.id);
      const plugins = pluginChannelIn(this.requests.folder, provider.id, system);
      source.requests?.listen(isAnswered ? changed : undefined, plugins);
    }
    if (this.active !== before) views.republishAll();
  }

  stepped({ touched }: StepResult): void {
    this.hooks.touched(touched);
  }

  alertHold({ session }: Tracked): AlertHold | undefined {
    return this.modes.alertHold(session);
  }

  close(): void {
    if (this.active && this.requests.isOurs()) this.requests.clear();
    this.hooks.close();
  }

  viewFields(tracked: Tracked): ApprovalFields {
    const offer = this.offerOf(tracked);
    if (offer) this.reminderOf(tracked, offer);
    return {
      request: offer ? viewOf(offer, this.ports.system.places.home) : null,
      mode: this.modes.of(tracked.session),
    };
  }

  overviewFields(): Partial<Overview> {
    return { approvals: this.active };
  }

  private isLeftOut(provider: string): boolean {
    const { files, places } = this.ports.system;
    return files.stat(path.join(hookLayout(places).unanswered, provider)) !== undefined;
  }

  private offerOf({ session, shown }: Tracked): Offer | undefined {
    if (!this.active || (shown.state !== 'waiting-permission' && shown.state !== 'waiting-answer'))
      return undefined;
    const request = this.ports.roots.of(session)?.source.requests?.of(session);
    if (!request) return this.hooks.of(session);
    const id = this.ids.get(request) ?? `q${randomId(6)}`;
    this.ids.set(request, id);
    return {
      id,
      request,
      shownAt: request.shownAt,
      follows: request.follows,
      give: (decision) => request.decide(decision),
    };
  }

  /**
   * The id of the reminder that can stand for this offer. One wait can last through several requests, and its
   * reminder stands only for the first.
   */
  private reminderOf({ records }: Tracked, offer: Offer): string | undefined {
    const { id } = liveRecord(records) ?? {};
    if (id && !offer.follows && !this.firstOffers.has(id)) this.firstOffers.set(id, offer.id);
    return id && this.firstOffers.get(id) === offer.id ? id : undefined;
  }

  /**
   * Applies the user's decision. Nothing else ever denies a request. `askedAt` rules out a request that the
   * user cannot have seen.
   */
  private async decide({
    target,
    askedAt = Infinity,
    fromPhone,
    ...given
  }: Arguments<'decide'>): Promise<Result<'decide'>> {
    this.ports.catchUp();
    if (this.active) await this.hooks.settle();
    this.ports.catchUp();

    const { key, offer, exact } = this.find(target);
    if ((!exact && offer.shownAt > askedAt) || this.deciding.has(offer.id)) throw new Error(STALE);
    const decision = resolveDecision(given, offer.request);
    this.record(key, offer, { ...decision, fromPhone }, decision.answer === 'allow' ? 'allowed' : 'denied');
    this.deciding.add(offer.id);
    try {
      await offer.give(decision);
    } finally {
      this.deciding.delete(offer.id);
      this.ports.views.republish([key]);
    }
    return { ...viewOf(offer, this.ports.system.places.home), answers: decision.answers };
  }

  private find(target: string): { key: string; offer: Offer; exact: boolean } {
    const { views, world } = this.ports;
    const offers = [...world().sessions].flatMap(([key, tracked]) => {
      const offer = this.offerOf(tracked);
      return offer
        ? { key, offer, exact: offer.id === target, reminder: this.reminderOf(tracked, offer) }
        : [];
    });
    // Unlike a session's id, the id of a request or reminder always means the same request.
    if (isPromptId(target)) {
      const [only, ...others] = offers.filter(
        ({ offer, reminder }) => offer.id.startsWith(target) || reminder?.startsWith(target),
      );
      if (only && others.length === 0) return only;
      const standing = [...views.reminders].find(([, { id }]) => id.startsWith(target));
      if (!standing || offers.some(({ key }) => key === standing[0])) throw new Error(STALE);
    }

    const { key, view } = views.find(target);
    const found = offers.find((each) => each.key === key);
    if (found) return found;
    if (view.phase !== 'awaiting') throw new Error(STALE);
    throw new Error(
      this.active ? english('monitor.request.terminalOnly') : english('monitor.request.answeringOff'),
    );
  }

  /** Throws if the ledger cannot record the decision, so that no decision goes unrecorded. */
  private record(
    key: string,
    { id, request }: Offer,
    { answer, always, fromPhone }: Decision & { fromPhone?: boolean },
    rule: 'allowed' | 'denied' | 'allowed-by-mode',
  ): void {
    const { world, isActive, system, ledger } = this.ports;
    const tracked = world().sessions.get(key);
    if (!tracked || !isActive()) throw new Error(STALE);
    const at = system.clock.now();
    const decision = { request: id, tool: request.call.tool, answer, kind: request.kind, always, fromPhone };
    ledger.write([
      { ...entryOf(tracked, tracked.shown.state, at), rule, evidence: { source: 'user', at }, decision },
    ]);
    if (ledger.fault) throw new Error(english('monitor.request.cannotRecord', { error: ledger.fault }));
  }
}
