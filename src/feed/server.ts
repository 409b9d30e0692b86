import type { Duplex } from 'node:stream';
import { ResponseError } from 'vscode-jsonrpc/node';
import { messageOf } from '../core/text';
import type { Assembled } from '../features';
import { checked, MONITOR_COMMANDS } from '../protocol/commands';
import { greeting, OTHER_VERSION, REFUSED, subscription } from '../protocol/greeting';
import { PROTOCOL } from '../protocol/version';
import { startRpc } from './rpc';
import { ROOT_VARIABLES } from './root-variables';
import { Wire } from './wire';

const LONGEST_REQUEST = 1024 * 1024;

/** Serves one client. It is greeted and its heartbeat is answered while the monitor still loads. */
export async function serve(stream: Duplex, key: string, ready: Promise<Assembled>): Promise<void> {
  const wire = new Wire(stream, LONGEST_REQUEST);
  const first = greeting.safeParse(await wire.next()).data;
  if (first?.key !== key) return void stream.destroy();
  if (first.args.protocol !== PROTOCOL) return wire.send({ id: first.id, error: OTHER_VERSION });
  wire.send({
    id: first.id,
    result: { protocol: PROTOCOL, rootVariables: ROOT_VARIABLES },
  });

  const rpc = startRpc(wire);
  rpc.onRequest('ping', () => null);
  rpc.onRequest(async (method, params) => {
    const served = await ready.catch(() => undefined);
    // No answer sends the client to look for the next owner.
    if (!served?.monitor.ports.isActive()) return void stream.destroy();
    try {
      if (method === 'subscribe') {
        const unsubscribe = served.monitor.ports.views.subscribe(
          (event) => wire.send({ jsonrpc: '2.0', method: 'event', params: event }),
          subscription.parse(params).missedSince,
        );
        return void wire.closed.then(unsubscribe);
      }
      const { name, args } = checked(MONITOR_COMMANDS, method, params);
      return await served.request(name, args);
    } catch (error) {
      throw new ResponseError(REFUSED, messageOf(error));
    }
  });
}
