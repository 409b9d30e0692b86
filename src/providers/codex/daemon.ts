import * as z from 'zod';
import type { Status } from '../../core/evidence';
import type { Clock } from '../../system/clock';
import type { ChannelListener, MessageChannel } from '../../system/web-socket';
import { maybe, maybeNumber, maybeText, parseJson, safeId } from '../parsing';

/** Any other name would leak into the headers of the user's own model requests. */
const CLIENT = { name: 'codex_app_server_daemon', title: 'Turnlight (status listener)', version: '1' };
const MOST_THREADS = 1000;
/** Past about 128 at once the daemon says that it is overloaded, and the user's terminals share that queue. */
const MOST_UNANSWERED = 16;
const OVERLOADED = -32001;
const BACK_OFF = { first: 100, longest: 10_000 };

const threadStatus = z.object({ type: z.string(), activeFlags: maybe(z.array(z.string())) });
const message = z.object({
  id: maybe(z.union([z.string(), z.number()])),
  method: maybeText,
  emittedAtMs: maybeNumber,
  error: z.object({ code: maybeNumber }).catch({}).nullish(),
  params: maybe(z.object({ threadId: safeId, status: threadStatus })),
  result: maybe(
    z.object({ data: maybe(z.array(safeId)), thread: maybe(z.object({ id: safeId, status: threadStatus })) }),
  ),
});

function activityOf({
  type,
  activeFlags = [],
}: z.infer<typeof threadStatus>): Status['activity'] | undefined {
  if (type === 'idle' || type === 'systemError') return 'idle';
  if (type !== 'active') return undefined;
  if (activeFlags.includes('waitingOnApproval')) return 'permission';
  if (activeFlags.includes('waitingOnUserInput')) return 'answer';
  // A flag that we do not know may well be a wait, so the files decide.
  return activeFlags.length === 0 ? 'busy' : undefined;
}

export interface DaemonListener {
  status(thread: string, status: Status | null): void;
  closed(cause: string): void;
}

/**
 * Listens to the daemon's status. The socket is a full control channel, so all that is ever sent is the
 * greeting and two read-only questions. A request from the daemon is the terminal's to answer.
 */
export class DaemonLink {
  readonly statuses = new Map<string, Status>();
  /** Resolves once every loaded thread's status is known, or the link has failed. */
  readonly caughtUp: Promise<void>;
  connected = false;
  /** Messages in a row that made no sense. */
  misunderstood = 0;
  private readonly channel: MessageChannel;
  /** Every question without an answer yet, sent or not. */
  private readonly asked = new Map<string, { method: string; params: object; tries: number }>();
  private readonly unsent: string[] = [];
  private unanswered = 0;
  private readonly outdated = new Set<string>();
  private finishCatchingUp = (): void => undefined;

  constructor(
    dial: (listener: ChannelListener) => MessageChannel,
    private readonly clock: Clock,
    private readonly listener: DaemonListener,
  ) {
    this.caughtUp = new Promise((resolve) => (this.finishCatchingUp = resolve));
    this.channel = dial({
      opened: () => this.ask('hello', 'initialize', { clientInfo: CLIENT }),
      received: (text) => this.received(text),
      closed: (cause) => {
        this.connected = false;
        listener.closed(cause);
        this.dropStatuses();
        this.finishCatchingUp();
      },
    });
  }

  askAgain(threadId: string): void {
    if (this.connected) this.ask(`read ${threadId}`, 'thread/read', { threadId, includeTurns: false });
  }

  close(): void {
    this.channel.close();
  }

  private ask(id: string, method: string, params: object): void {
    if (this.asked.has(id)) return;
    this.asked.set(id, { method, params, tries: 0 });
    this.unsent.push(id);
    this.send();
  }

  private send(): void {
    for (const id of this.unsent.splice(0, MOST_UNANSWERED - this.unanswered)) {
      const { method, params } = this.asked.get(id) ?? {};
      this.unanswered += 1;
      this.channel.send(JSON.stringify({ id, method, params }));
    }
  }

  private replied(id: string, { result, error }: Partial<z.infer<typeof message>>): void {
    const question = this.asked.get(id);
    this.unanswered = Math.max(0, this.unanswered - 1);
    if (question && error?.code === OVERLOADED) {
      const wait = Math.min(BACK_OFF.first * 2 ** question.tries++, BACK_OFF.longest);
      this.clock.after(wait * (1 + Math.random()), () => {
        this.unsent.unshift(id);
        this.send();
      });
      return;
    }
    this.asked.delete(id);
    if (id === 'hello' && error) return this.close();
    this.answered(id, result);
    this.send();
  }

  private received(text: string): void {
    const { id, method, params, result, error, emittedAtMs } = message.safeParse(parseJson(text)).data ?? {};
    if (method === 'thread/status/changed' && params) {
      this.misunderstood = 0;
      // An answer that is still on its way is older than this.
      if (this.asked.has(`read ${params.threadId}`)) this.outdated.add(params.threadId);
      this.update(
        params.threadId,
        activityOf(params.status),
        Math.min(emittedAtMs ?? Infinity, this.clock.now()),
        false,
      );
    } else if (!method && this.asked.has(String(id))) {
      this.replied(String(id), { result, error });
    } else if (!method || method === 'thread/status/changed') {
      // It may have been a change that we needed, so nothing heard before can be trusted.
      this.misunderstood += 1;
      this.dropStatuses();
    }
  }

  private answered(id: string, result: z.infer<typeof message>['result']): void {
    if (id === 'hello') {
      this.connected = true;
      this.channel.send(JSON.stringify({ method: 'initialized' }));
      this.ask('threads', 'thread/loaded/list', {});
    }
    for (const thread of result?.data?.slice(0, MOST_THREADS) ?? []) this.askAgain(thread);
    if (result?.thread && !this.outdated.delete(result.thread.id)) {
      this.update(result.thread.id, activityOf(result.thread.status), this.clock.now(), true);
    }
    if (this.asked.size === 0) this.finishCatchingUp();
  }

  private update(
    thread: string,
    activity: Status['activity'] | undefined,
    since: number,
    found: boolean,
  ): void {
    if (this.statuses.get(thread)?.activity === activity) return;
    if (!this.statuses.has(thread) && this.statuses.size >= MOST_THREADS) return;
    const status = activity ? ({ source: 'daemon', activity, since, found } as const) : null;
    if (status) this.statuses.set(thread, status);
    else this.statuses.delete(thread);
    this.listener.status(thread, status);
  }

  private dropStatuses(): void {
    for (const thread of this.statuses.keys()) this.update(thread, undefined, this.clock.now(), false);
  }
}
