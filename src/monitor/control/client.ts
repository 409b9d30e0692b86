import type { Socket } from 'node:net';
import type { Request } from '../../protocol/commands';
import type { MonitorEvent, Snapshot } from '../../protocol/snapshot';
import { receive, send } from './wire';

/** The owner went away before it answered. */
export class OwnerGone extends Error {}

interface Reply {
  id?: number;
  result?: unknown;
  error?: string;
  event?: MonitorEvent;
}

/** A connection to the process that owns the store. */
export class Client {
  readonly closed: Promise<void>;
  private readonly waiting = new Map<number, (reply: Reply | undefined) => void>();
  private listener?: (event: MonitorEvent) => void;
  private nextId = 0;

  constructor(
    private readonly socket: Socket,
    private readonly key: string,
  ) {
    this.closed = new Promise((resolve) => {
      socket.on('close', () => {
        for (const settle of this.waiting.values()) settle(undefined);
        resolve();
      });
    });
    receive(socket, Infinity, (message) => {
      const reply = (message ?? {}) as Reply;
      if (reply.event) this.listener?.(reply.event);
      else this.waiting.get(reply.id ?? -1)?.(reply);
    });
  }

  readonly request: Request = (name, args) => this.ask(name, args) as Promise<never>;

  /** `started` is called with the snapshot before any event that follows it. */
  async subscribe(
    started: (snapshot: Snapshot) => void,
    listener: (event: MonitorEvent) => void,
  ): Promise<void> {
    await this.ask('subscribe', {}, (snapshot) => {
      started(snapshot as Snapshot);
      this.listener = listener;
    });
  }

  close(): void {
    this.socket.destroy();
  }

  private ask(name: string, args: unknown, atOnce?: (result: unknown) => void): Promise<unknown> {
    return new Promise((resolve, reject) => {
      const id = this.nextId++;
      const settle = (reply: Reply | undefined): void => {
        this.waiting.delete(id);
        if (!reply) return reject(new OwnerGone('the running Turnlight ended before it answered'));
        if (reply.error !== undefined) return reject(new Error(reply.error));
        atOnce?.(reply.result);
        resolve(reply.result);
      };
      if (this.socket.destroyed) return settle(undefined);
      this.waiting.set(id, settle);
      send(this.socket, { id, key: this.key, name, args });
    });
  }
}
