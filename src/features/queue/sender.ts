import { consentFor, hasArrived, isOnItsWay, nextToSend, type Channel, type Message } from '../../core/queue';
import { isAtPrompt, isResting } from '../../core/readiness';
import { turnOf, type Session } from '../../core/session';
import { messageOf, oneLine } from '../../core/text';
import { DELIVERY, SECOND } from '../../core/time-rules';
import type { Tracked } from '../../core/world';
import type { Uses } from '../../monitor/feature';
import { providerById } from '../../providers';
import type { Queues } from './queues';

export type OpenPane = (pid: number, emptyPromptColumn: number) => Promise<Channel>;

const RETRY = 3 * SECOND;
const PASSED = 15 * SECOND;
const UNCONFIRMED = 'It was sent, but no turn began with it. It will not be sent again.';
const STATUS_UNKNOWN = { obstacle: 'The CLI does not say whether it is at its prompt.', passing: true };

const situationOf = (session: Session): string => JSON.stringify([turnOf(session), consentFor(session)]);

/** Delivers queued messages: one a turn, at most once, and only into a session that is ready. */
export class Sender {
  private readonly delivering = new Set<string>();
  private readonly obstacles = new Map<string, { situation: string; retryAt: number }>();

  constructor(
    private readonly ports: Uses<'system' | 'isActive' | 'world' | 'roots' | 'store' | 'catchUp'>,
    private readonly queues: Queues,
    private readonly openPane?: OpenPane,
  ) {}

  poll(): void {
    const { memory, sessions } = this.ports.world();
    for (const [key, { queue }] of Object.entries(memory.marks)) {
      const tracked = sessions.get(key);
      // Consent ends with the run, even if the same process takes the session up again.
      if (queue?.automaticFor !== undefined && tracked?.session.presence?.alive === false)
        this.queues.change(key, { automaticFor: undefined });
      if (!queue?.messages.length || !tracked || this.delivering.has(key)) continue;
      const sent = queue.messages.find((message) => message.sent);
      this.dropStaleReasons(key, tracked);
      if (sent) this.confirm(key, sent, tracked.session);
      else this.consider(key, tracked);
    }
  }

  /** The user's own act, which needs no finished turn before it: only an empty prompt. */
  async sendNow(key: string, id: string): Promise<void> {
    if (this.delivering.has(key) || this.queues.of(key).messages.some(isOnItsWay))
      throw new Error('another message is on its way');
    await this.deliver(key, id, ({ session, verdict }) => isResting(session, verdict));
  }

  /** What would keep any message from reaching this session. */
  async lastingObstacle(session: Session): Promise<string | null> {
    const channel = await this.channelTo(session);
    return 'obstacle' in channel && !channel.passing ? channel.obstacle : null;
  }

  private confirm(key: string, message: Message, session: Session): void {
    const overdue =
      Math.abs(this.ports.system.clock.now() - (message.sent?.at ?? 0)) > DELIVERY.confirmedWithin;
    if (hasArrived(message, session)) this.queues.remove(key, message.id);
    else if (overdue && !message.problem)
      this.queues.changeMessage(key, message.id, { problem: UNCONFIRMED });
  }

  /** Why a message did not go says nothing of another turn or run. A passing cause that is not tried again is soon old. */
  private dropStaleReasons(key: string, { session }: Tracked): void {
    const obstacle = this.obstacles.get(key);
    const holds =
      obstacle?.situation === situationOf(session) &&
      this.ports.system.clock.now() < obstacle.retryAt + PASSED;
    for (const { id, sent, problem } of holds ? [] : this.queues.of(key).messages)
      if (problem && !sent) this.queues.changeMessage(key, id, { problem: undefined });
  }

  private consider(key: string, { session, readiness }: Tracked): void {
    const message = nextToSend(this.queues.of(key), session);
    if (!message) return;
    if (message.problem && this.ports.system.clock.now() < (this.obstacles.get(key)?.retryAt ?? 0)) return;

    const isDue = (now: Tracked): boolean =>
      now.readiness === 'ready' && nextToSend(this.queues.of(key), now.session)?.id === message.id;
    // What stood in its way is on the message, or has passed.
    if (readiness === 'ready') this.deliver(key, message.id, isDue).catch(() => undefined);
  }

  private async deliver(key: string, id: string, isDue: (tracked: Tracked) => boolean): Promise<void> {
    const current = (): Tracked | undefined => {
      this.ports.catchUp();
      return this.ports.isActive() ? this.ports.world().sessions.get(key) : undefined;
    };
    const due = (): Tracked => {
      const tracked = current();
      if (!tracked || !isDue(tracked)) throw new Error('the session is not at an empty prompt');
      return tracked;
    };
    this.delivering.add(key);
    try {
      const channel = await this.channelTo(due().session).catch((error: unknown) => ({
        obstacle: messageOf(error),
      }));
      const { session, verdict } = due();
      const afterTurn = turnOf(session);
      const { text, held } = this.queues.unsent(key, id);
      if (held) throw new Error('that message is being edited');
      if ('obstacle' in channel) return this.holdBack(key, id, session, channel);
      if (!channel.queues && !isAtPrompt(session, verdict))
        return this.holdBack(key, id, session, STATUS_UNKNOWN);
      if (!this.noteAsSent(key, id, session)) return;
      const problem = await channel.send(text, () => {
        const tracked = current();
        return (
          !!tracked && isAtPrompt(tracked.session, tracked.verdict) && turnOf(tracked.session) === afterTurn
        );
      });
      if (problem) this.queues.changeMessage(key, id, { problem: oneLine(problem, 300) });
    } finally {
      this.delivering.delete(key);
    }
  }

  /** On disk before it leaves, or it does not leave: after a crash it must not go again. */
  private noteAsSent(key: string, id: string, session: Session): boolean {
    const sent = { at: this.ports.system.clock.now(), afterTurn: turnOf(session) };
    this.queues.changeMessage(key, id, { sent, problem: undefined });
    const { fault } = this.ports.store;
    if (!fault) return true;
    this.queues.changeMessage(key, id, { sent: undefined });
    this.holdBack(key, id, session, { obstacle: `Turnlight's store is failing: ${fault}`, passing: true });
    return false;
  }

  private holdBack(
    key: string,
    id: string,
    session: Session,
    { obstacle, passing }: Extract<Channel, { obstacle: string }>,
  ): void {
    this.obstacles.set(key, {
      situation: situationOf(session),
      retryAt: passing ? this.ports.system.clock.now() + RETRY : Infinity,
    });
    const known = this.queues.of(key).messages.find((message) => message.id === id);
    if (known?.problem !== obstacle) this.queues.changeMessage(key, id, { problem: obstacle });
  }

  private async channelTo(session: Session): Promise<Channel> {
    const { system, roots } = this.ports;
    const provider = providerById(session.provider);
    const { presence, details } = session;
    const terminals = await provider.terminals?.(session, system);
    if (terminals?.length === 0) return { obstacle: 'No terminal has this session open.' };
    const own = await roots.of(session)?.source.channel?.(session);
    if (own) return own;
    // On a shared daemon even a single candidate is only a guess.
    const pid = presence?.alive && !presence.shared && !details.client ? terminals?.[0] : undefined;
    if (pid === undefined || !this.openPane || provider.emptyPromptColumn === undefined)
      return { obstacle: 'Which pane it runs in is not known, and there is no other safe way in.' };
    return this.openPane(pid, provider.emptyPromptColumn);
  }
}
