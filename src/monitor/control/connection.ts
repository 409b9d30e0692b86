import { keyOf } from '../../core/session';
import { SECOND } from '../../core/time-rules';
import { snapshotOf } from '../../presentation/urgency';
import type { Request } from '../../protocol/commands';
import {
  EMPTY_OVERVIEW,
  type MonitorEvent,
  type Overview,
  type SessionView,
  type Snapshot,
} from '../../protocol/snapshot';
import type { System } from '../../system/system';
import type { Assembly } from '../assemble';
import { Client, OwnerGone } from './client';
import { endpointFor } from './endpoint';
import { backOff } from './once';
import { own } from './owner';

/** What ended this shortly before the owner did may not have been noticed by it. */
const HANDOVER = 2 * SECOND;

export interface ConnectionListener {
  event(event: MonitorEvent): void;
  /** No monitor could be started or reached any more. */
  failed(error: unknown): void;
}

interface Link {
  request: Request;
  close(): void | Promise<void>;
}

/** A lasting view of the sessions. It owns the store if nobody does, and takes over when the owner dies. */
export class Connection {
  readonly sessions = new Map<string, SessionView>();
  overview: Overview = EMPTY_OVERVIEW;
  private link?: Promise<Link>;
  private closed = false;

  constructor(
    private readonly system: System,
    private readonly assembly: Omit<Assembly, 'mode'>,
    private readonly listener: ConnectionListener,
  ) {}

  /** The listener's first event is an update with every session. */
  async open(): Promise<void> {
    await (this.link = this.establish());
  }

  snapshot(): Snapshot {
    return snapshotOf(this.sessions.values(), this.overview);
  }

  readonly request: Request = async (name, args) => {
    if (!this.link) throw new Error('the connection is not open');
    return (await this.link).request(name, args);
  };

  async close(): Promise<void> {
    this.closed = true;
    await (await this.link?.catch(() => undefined))?.close();
  }

  private async establish(watchingSince?: number): Promise<Link> {
    const endpoint = endpointFor(this.system.places);
    for (; ; await backOff(this.system)) {
      const socket = await endpoint.connect();
      const link = socket && (await this.follow(new Client(socket, endpoint.key())));
      if (link) return link;
      const server = socket ? undefined : await endpoint.claim();
      if (!server) continue;
      const owner = await own(this.system, server, endpoint.key(), {
        ...this.assembly,
        mode: 'watch',
        watchingSince,
      });
      this.reset(owner.monitor.board.snapshot());
      owner.monitor.subscribe((event) => this.receive(event));
      owner.monitor.run();
      return owner;
    }
  }

  private async follow(client: Client): Promise<Link | undefined> {
    try {
      await client.subscribe(
        (snapshot) => this.reset(snapshot),
        (event) => this.receive(event),
      );
    } catch (error) {
      client.close();
      if (error instanceof OwnerGone) return undefined;
      throw error;
    }
    void client.closed.then(() => {
      if (this.closed) return;
      this.link = this.establish(this.system.clock.now() - HANDOVER);
      this.link.catch((error: unknown) => this.listener.failed(error));
    });
    return client;
  }

  private reset({ sessions, ...overview }: Snapshot): void {
    const present = new Set(sessions.map(keyOf));
    const removed = [...this.sessions.keys()].filter((key) => !present.has(key));
    this.receive({ type: 'update', changed: sessions, removed, overview });
  }

  private receive(event: MonitorEvent): void {
    if (event.type === 'update') {
      for (const view of event.changed) this.sessions.set(keyOf(view), view);
      for (const key of event.removed) this.sessions.delete(key);
      this.overview = event.overview;
    }
    this.listener.event(event);
  }
}
