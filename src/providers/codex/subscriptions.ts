import * as z from 'zod';
import { MAIN } from '../../core/evidence';
import type { Decision } from '../../core/request';
import { mainThread, type Session } from '../../core/session';
import { messageOf } from '../../core/text';
import type { LiveContext } from '../jsonl/format';
import { maybe, maybeText } from '../parsing';
import type { DirectRequest, DirectRequests } from '../provider';
import type { DaemonLink } from './daemon';
import { patchItem, requestOf, type DaemonRequest, type Patch } from './requests';

type RequestId = string | number;

const about = z.object({
  threadId: z.string(),
  turnId: maybeText,
  itemId: maybeText,
  requestId: maybe(z.union([z.string(), z.number()])),
  item: maybe(patchItem),
});

interface Subscription {
  patches: Map<string, Patch>;
  /** In the order of asking. `null`: one that only the terminal can answer, or that we have. */
  open: Map<RequestId, DirectRequest | null>;
  /** A question that the turn goes on beside. It is no request of the daemon's. */
  aside?: { call: string; request?: DirectRequest };
}

/** Larger ones are left to the terminal. */
const LARGEST_REQUEST = 256 * 1024;

export const textInput = (text: string): object[] => [{ type: 'text', text }];

/**
 * The daemon sends a thread's requests to its subscribers. A patch's diff comes only before its request, so a subscription begins
 * with the turn. It ends with it too, as it would keep a thread open that has been quit.
 */
export class Subscriptions implements DirectRequests {
  private readonly threads = new Map<string, Subscription>();
  private changed?: (session: string) => void;

  constructor(
    private readonly context: LiveContext,
    private readonly link: () => DaemonLink | undefined,
  ) {}

  listen(changed: ((session: string) => void) | undefined): void {
    this.changed = changed;
    this.update();
  }

  of(session: Session): DirectRequest | undefined {
    const subscription = this.threads.get(session.session);
    if (!subscription) return undefined;
    // The terminal shows the first.
    const [first] = subscription.open.values();
    return first === undefined ? this.asideOf(session, subscription) : (first ?? undefined);
  }

  /** Brings the subscriptions in line with the statuses. */
  update(): void {
    const link = this.link();
    for (const thread of this.threads.keys()) {
      if (this.isWanted(thread)) continue;
      this.threads.delete(thread);
      link?.call('thread/unsubscribe', { threadId: thread }).catch(() => undefined);
      this.changed?.(thread);
    }
    for (const thread of link?.statuses.keys() ?? []) {
      if (this.threads.has(thread) || !this.isWanted(thread)) continue;
      const subscription: Subscription = { patches: new Map(), open: new Map() };
      this.threads.set(thread, subscription);
      // Any other field would override a setting. It fails before the first prompt is written, and is then tried again.
      link
        ?.call('thread/resume', { threadId: thread, excludeTurns: true })
        .catch(() => this.threads.get(thread) === subscription && this.threads.delete(thread));
    }
  }

  heard(method: string, params: unknown, id: RequestId | undefined): void {
    const { threadId = '', turnId, itemId = '', requestId, item } = about.safeParse(params).data ?? {};
    const subscription = this.threads.get(threadId);
    if (!subscription) return;
    const { patches, open } = subscription;
    if (method === 'item/started' && item) patches.set(item.id, item);
    if (method === 'item/completed' && item) patches.delete(item.id);
    if (method === 'serverRequest/resolved' && requestId !== undefined) open.delete(requestId);
    else if (id === undefined || open.has(id)) return;
    else {
      const asked = requestOf(method, params, this.context.root, patches.get(itemId));
      const fits = asked && JSON.stringify(asked).length < LARGEST_REQUEST;
      const decide = (given: DaemonRequest) => (decision: Decision) =>
        this.decide({ threadId, turnId, id }, given, decision);
      open.set(
        id,
        fits
          ? {
              ...asked,
              follows: open.size > 0,
              shownAt: this.context.system.clock.now(),
              decide: decide(asked),
            }
          : null,
      );
    }
    this.changed?.(threadId);
  }

  /** A subagent's prompt would stay on its parent's screen. */
  private isWanted(thread: string): boolean {
    const activity = this.link()?.statuses.get(thread)?.activity ?? 'idle';
    return !!this.changed && activity !== 'idle' && this.context.log(thread)?.owner?.thread === MAIN;
  }

  private async decide(
    { threadId, turnId, id }: { threadId: string; turnId?: string; id: RequestId },
    asked: DaemonRequest,
    decision: Decision,
  ): Promise<void> {
    const [link, { open } = {}] = [this.link(), this.threads.get(threadId)];
    if (!link || !open?.get(id)) throw new Error('it has been answered in its terminal meanwhile');
    open.set(id, null);
    link.reply(id, asked.result(decision));
    if (!decision.message) return;
    // A decision carries no message, so that follows at once. It can reach the model ahead of the refusal, and so names it.
    const text = `I did not allow that. ${decision.message}`;
    await this.steer(threadId, turnId, text).catch((error: unknown) => {
      throw new Error(`it was refused, but your message did not go: ${messageOf(error)}`);
    });
  }

  private async steer(threadId: string, expectedTurnId: string | undefined, text: string): Promise<void> {
    const link = this.link();
    if (!link) throw new Error("Codex's daemon has gone");
    await link.call('turn/steer', { threadId, expectedTurnId, input: textInput(text) });
  }

  private asideOf(session: Session, subscription: Subscription): DirectRequest | undefined {
    const { id: turn, question: call } = mainThread(session).log.turn ?? {};
    const asks = call?.asks;
    if (!asks) return undefined;
    if (subscription.aside?.call === call.id) return subscription.aside.request;
    const request: DirectRequest = {
      kind: 'question',
      call,
      parts: [],
      questions: asks.map(({ question, options }) => ({
        question,
        options: options.map((label) => ({ label })),
        multiple: false,
      })),
      cannotRefuse: true,
      shownAt: call.at,
      decide: ({ answers = [] }) => {
        subscription.aside = { call: call.id };
        const lines = asks.map(({ question }, index) => `${question} ${answers[index]?.join() ?? ''}`);
        return this.steer(session.session, turn, lines.join('\n'));
      },
    };
    subscription.aside = { call: call.id, request };
    return request;
  }
}
