import * as z from 'zod';
import type { Status } from '../../core/evidence';
import type { Dial, MessageChannel } from '../../system/web-socket';
import { maybe, maybeNumber, maybeText, parseJson, safeId } from '../parsing';

/** Any other name would leak into the headers of the user's own model requests. */
const CLIENT = { name: 'codex_app_server_daemon', title: 'Turnlight (status listener)', version: '1' };
const MOST_THREADS = 1000;

const threadStatus = z.object({ type: z.string(), activeFlags: maybe(z.array(z.string())) });
const message = z.object({
  id: maybe(z.union([z.string(), z.number()])),
  method: maybeText,
  emittedAtMs: maybeNumber,
  error: z.unknown().optional(),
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
  private readonly asked = new Set<string>();
  private readonly outdated = new Set<string>();
  private finishCatchingUp = (): void => undefined;

  constructor(
    dial: Dial,
    socketPath: string,
    private readonly now: () => number,
    private readonly listener: DaemonListener,
  ) {
    this.caughtUp = new Promise((resolve) => (this.finishCatchingUp = resolve));
    this.channel = dial(socketPath, {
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
    this.asked.add(id);
    this.channel.send(JSON.stringify({ id, method, params }));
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
        Math.min(emittedAtMs ?? Infinity, this.now()),
        false,
      );
    } else if (!method && this.asked.delete(String(id))) {
      if (id === 'hello' && error) this.close();
      else this.answered(String(id), result);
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
      this.update(result.thread.id, activityOf(result.thread.status), this.now(), true);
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
    for (const thread of this.statuses.keys()) this.update(thread, undefined, this.now(), false);
  }
}
