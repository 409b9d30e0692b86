import { classify } from './classify';
import type { Verdict } from './classify';
import { forgetOld } from './forgetting';
import { liveOccasion, reconcile, settlesAt } from './occasions';
import type { Occasion, Occasions } from './occasions';
import { sharedNews, wasAnnounced } from './root-news';
import { applyEvidence, keyOf, mainThread, newSession } from './session';
import type { Session } from './session';
import { isArchived, standingOf } from './standing';
import { Stopwatch } from './stopwatch';
import type { Nap } from './stopwatch';
import { AGE, DELIVERY, SECOND, SETTLE } from './time-rules';
import type { Effect, Input, Marks, Memory, Tracked, World } from './world';
import { holdsAlert, wasRead } from './focus';
import type { FocusReading } from './focus';
import { carriesOn } from './queue';
import { settledReadiness } from './readiness';

export interface Stepped {
  world: World;
  effects: Effect[];
  /** The sessions that were looked at again, or forgotten. */
  touched: string[];
}

const NAPS_KEPT = 200;

function withLive(occasions: Occasions, change: Partial<Occasion>): Occasions {
  const update = (occasion?: Occasion): Occasion | undefined =>
    occasion?.live ? { ...occasion, ...change } : occasion;
  return { wait: update(occasions.wait), end: update(occasions.end) };
}

/** How long an alert waits for what the user has arranged to answer in their place. */
function answerGrace({ mode = 'ask', queue }: Marks = {}, session: Session, verdict: Verdict): number {
  if (verdict.state === 'waiting-permission') return mode === 'ask' ? 0 : SETTLE.waitUnderMode;
  // Not only at an empty prompt: the CLI says "busy" a moment before the next turn's first record.
  const finished =
    verdict.state === 'finished' && verdict.reason !== 'inferred' && verdict.background.commands === 0;
  return finished && carriesOn(queue, session) ? DELIVERY.holdsFinish : 0;
}

/** One step's working copy of the world. Nothing that it is given is changed. */
class Draft {
  readonly effects: Effect[] = [];
  readonly away: string[] = [];
  readonly touched = new Map<string, Session | undefined>();
  private readonly acknowledged = new Set<string>();
  private readonly focus = new Map<string, FocusReading>();
  private readonly sessions: Map<string, Tracked>;
  private remembered?: Record<string, Occasions>;
  world: World;

  constructor(
    world: World,
    private readonly now: number,
  ) {
    this.sessions = new Map(world.sessions);
    this.world = { ...world, sessions: this.sessions };
  }

  touch(key: string): void {
    const session = this.sessions.get(key)?.session;
    if (session && !this.touched.has(key)) this.touched.set(key, session);
  }

  apply(input: Input): void {
    switch (input.type) {
      case 'evidence': {
        const key = keyOf(input.ref);
        this.touch(key);
        const known = this.touched.get(key) ?? newSession(input.ref, input.root);
        const session = applyEvidence(known, input.evidence);
        this.touched.set(key, session);
        const { repliedAt } = mainThread(session).log;
        if (repliedAt > (this.world.repliedAt[input.root] ?? 0)) {
          this.world.repliedAt = { ...this.world.repliedAt, [input.root]: repliedAt };
        }
        return;
      }
      case 'forget':
        this.touched.set(input.key, undefined);
        return;
      case 'acknowledge':
        this.acknowledged.add(input.key);
        return this.touch(input.key);
      case 'mark': {
        const { marks } = this.world.memory;
        this.remember({ marks: { ...marks, [input.key]: { ...marks[input.key], ...input.marks } } });
        return this.touch(input.key);
      }
      case 'focus': {
        const known = this.focusOf(input.key);
        const steady = known?.place === input.focus.place && known.present === input.focus.present;
        this.focus.set(input.key, { ...input.focus, since: steady ? known.since : this.now, at: this.now });
        return this.touch(input.key);
      }
      case 'slept':
        this.slept(input.nap);
        return this.sessions.forEach((_, key) => this.touch(key));
      case 'tidy':
        return this.remember(forgetOld(this.world.memory, this.now));
      case 'policy':
        this.world.policy = input.policy;
        return this.sessions.forEach((_, key) => this.touch(key));
    }
  }

  private focusOf(key: string): FocusReading | undefined {
    return this.focus.get(key) ?? this.sessions.get(key)?.focus;
  }

  private slept(nap: Nap): void {
    const { naps, watchingSince, memory } = this.world;
    if (nap.to > nap.from) {
      this.world.naps = [...naps, nap].slice(-NAPS_KEPT);
      return;
    }
    // The clock was set back. What happens from here on must not pass for history.
    this.world.naps = naps.filter(({ to }) => to < nap.to);
    this.world.watchingSince = Math.min(watchingSince, nap.to - 2 * SECOND);
    this.remember({ firstLaunchAt: Math.min(memory.firstLaunchAt, nap.to - 2 * SECOND) });
  }

  evaluate(key: string, session: Session | undefined): void {
    const before = this.sessions.get(key);
    if (!session) return void this.sessions.delete(key);

    const { memory, policy, watchingSince, naps } = this.world;
    const watch = new Stopwatch(this.now, naps);
    const verdict = classify(session, watch);
    const archived = isArchived(session, memory.marks[key]);

    let occasions = before?.occasions ?? memory.occasions[key] ?? {};
    // Only what the user saw is acknowledged, not what this same step brings.
    if (this.acknowledged.has(key)) occasions = withLive(occasions, { seen: true });
    const given = { now: this.now, firstLaunchAt: memory.firstLaunchAt, watchingSince, ...policy };
    occasions = reconcile(occasions, session, verdict, given);
    const focus = this.focusOf(key);
    const live = liveOccasion(occasions);
    if (archived || (live && wasRead(live, focus))) occasions = withLive(occasions, { seen: true });
    if (before?.verdict.background.startedThisTurn && !verdict.background.startedThisTurn) {
      // The command's end may be about to wake the session.
      occasions = withLive(occasions, { standsSince: this.now });
    }
    if (policy.delivers) occasions = this.deliver(key, session, verdict, occasions, watch);
    this.keep(key, occasions);

    const shown = standingOf(verdict, liveOccasion(occasions), archived);
    const changed = before?.standing.state !== shown.state || before.standing.reason !== shown.reason;
    if (changed) this.effects.push({ type: 'transition', key, from: before?.standing.state ?? null });
    // One prompt can follow another with no change of state between them.
    const renewed = verdict.wait && liveOccasion(before?.occasions)?.id !== live?.id;
    const since = !before
      ? Math.min(verdict.at || this.now, this.now)
      : changed || renewed
        ? this.now
        : before.standing.since;
    this.sessions.set(key, {
      session,
      verdict,
      occasions,
      focus,
      ...settledReadiness(session, verdict, before, watch),
      standing: { ...shown, since },
      deadline: watch.deadline,
    });
  }

  private deliver(
    key: string,
    session: Session,
    verdict: Verdict,
    occasions: Occasions,
    watch: Stopwatch,
  ): Occasions {
    const occasion = liveOccasion(occasions);
    if (!occasion || occasion.seen || occasion.delivery === 'done') return occasions;
    const grace = answerGrace(this.world.memory.marks[key], session, verdict);
    if (!watch.passed(grace, occasion.standsSince)) return occasions;
    if (occasion.delivery === 'pending') {
      const settledAt = settlesAt(occasion, verdict);
      if (!watch.reached(settledAt)) return occasions;
      if (this.world.policy.holdsInFront && holdsAlert(occasion, settledAt, this.focusOf(key), watch))
        return occasions;
    }

    const news = sharedNews(session.root, verdict);
    const { announced } = this.world.memory;
    if (!news || !wasAnnounced(announced[news], verdict, this.world.repliedAt[session.root] ?? 0)) {
      if (occasion.delivery === 'away') this.away.push(key);
      else this.effects.push({ type: 'alert', key });
      const announcement = { at: verdict.at, resetsAt: verdict.end?.resetsAt };
      if (news) this.remember({ announced: { ...announced, [news]: announcement } });
    }
    return withLive(occasions, { delivery: 'done' });
  }

  /** Old history is known by its age, and would only swell the store. */
  private keep(key: string, occasions: Occasions): void {
    const known = this.world.memory.occasions[key];
    const recent = [occasions.wait, occasions.end].some(
      (occasion) => occasion && (!occasion.seen || this.now - occasion.at <= AGE.newsWhileAway),
    );
    if (known ? JSON.stringify(known) === JSON.stringify(occasions) : !recent) return;
    this.remembered ??= { ...this.world.memory.occasions };
    this.remembered[key] = occasions;
    this.remember({ occasions: this.remembered });
  }

  private remember(change: Partial<Memory>): void {
    this.world.memory = { ...this.world.memory, ...change };
  }
}

/** The whole core: inputs and the time go in, the next world and its effects come out. */
export function step(world: World, inputs: readonly Input[], now: number): Stepped {
  const draft = new Draft(world, now);
  for (const input of inputs) draft.apply(input);
  for (const [key, { deadline }] of world.sessions) if (deadline <= now) draft.touch(key);
  for (const [key, session] of draft.touched) draft.evaluate(key, session);
  if (draft.away.length > 0) draft.effects.push({ type: 'summary', keys: draft.away });
  return { world: draft.world, effects: draft.effects, touched: [...draft.touched.keys()] };
}
