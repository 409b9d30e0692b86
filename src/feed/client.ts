import type { Duplex } from 'node:stream';
import { ResponseError } from 'vscode-jsonrpc/node';
import type { MessageConnection } from 'vscode-jsonrpc/node';
import { COMMANDS, type Request } from '../protocol/commands';
import { OTHER_VERSION, REFUSED, welcome } from '../protocol/greeting';
import { monitorEvent, type MonitorEvent } from '../protocol/snapshot';
import { hello } from '../protocol/version';
import type { Clock } from '../system/clock';
import { Unanswered, type Handover, type Link } from './feed';
import { startRpc } from './rpc';
import { Wire } from './wire';

const LONGEST_ANSWER = 256 * 1024 * 1024;
/** Counted in heartbeats, not by the clock, so that our own sleep is not taken for the other side's silence. */
const MISSED_HEARTBEATS = 3;

export class OtherVersion extends Error {
  override readonly message = OTHER_VERSION;
}

export interface Heartbeat {
  clock: Clock;
  everyMs: number;
  /** The other side is there, and has stopped answering. The link closes after this. */
  silent(): void;
}

/** A link to a monitor at the other end of a stream. */
export class Client implements Link {
  readonly closed: Promise<Handover>;
  private readonly wire: Wire;
  private rpc?: MessageConnection;

  constructor(stream: Duplex, heartbeat: Heartbeat) {
    const { clock, everyMs } = heartbeat;
    this.wire = new Wire(stream, LONGEST_ANSWER);
    let [missed, heardAt] = [0, clock.now()];
    stream.on('data', () => ([missed, heardAt] = [-1, clock.now()]));
    const beat = (): void => {
      if ((missed += 1) >= MISSED_HEARTBEATS) {
        heartbeat.silent();
        stream.destroy();
        return;
      }
      if (!stream.destroyed) this.rpc?.sendRequest('ping').catch(() => undefined);
      cancel = clock.after(everyMs, beat);
    };
    let cancel = clock.after(everyMs, beat);
    this.closed = this.wire.closed.then(() => (cancel(), { watchingSince: heardAt }));
  }

  /** Resolves with the variables that the monitor takes roots from. */
  async greet(key: string): Promise<string[]> {
    this.wire.send(hello(key));
    const answer = await this.wire.next();
    if (answer === undefined) throw new Unanswered();
    const { data } = welcome.safeParse(answer);
    if (!data) throw new OtherVersion();
    this.rpc = startRpc(this.wire);
    return data.result.rootVariables;
  }

  readonly request: Request = async (name, args) => {
    const { success, data } = COMMANDS[name].result.safeParse(await this.ask(name, args));
    if (!success) throw new OtherVersion();
    return data as never;
  };

  async subscribe(listener: (event: MonitorEvent) => void, missedSince?: number): Promise<void> {
    let understood = true as boolean;
    this.rpc?.onNotification('event', (message: unknown) => {
      const { data } = monitorEvent.safeParse(message);
      // To go on without it would show a state that is no longer so. The next subscription names the cause.
      if (data && understood) return listener(data);
      understood = false;
      this.wire.stream.destroy();
    });
    await this.ask('subscribe', { missedSince }).finally(() => {
      if (!understood) throw new OtherVersion();
    });
  }

  async close(): Promise<void> {
    this.wire.stream.destroy();
    await this.closed;
  }

  private async ask(name: string, args: object): Promise<unknown> {
    try {
      return await this.rpc?.sendRequest(name, args);
    } catch (error) {
      if (error instanceof ResponseError && error.code === REFUSED)
        throw new Error(error.message, { cause: error });
      throw new Unanswered(
        'the running Turnlight ended or fell silent before it answered; see whether it was done',
      );
    }
  }
}
