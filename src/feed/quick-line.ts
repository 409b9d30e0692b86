import { hello } from '../protocol/version';
import type { Places } from '../system/places';
import { Endpoint, rootsNamed } from './endpoint';
import { Wire } from './wire';

const PATIENCE_MS = 600;

/**
 * The owner's status line, for a prompt or a status bar that asks all day. It loads neither the schemas nor JSON-RPC's
 * library. Whatever goes wrong, it gives `undefined`, and the ordinary way is taken.
 */
export async function quickLine(places: Places): Promise<string | undefined> {
  const endpoint = new Endpoint(places);
  const { socket } = (await endpoint.connect().catch(() => undefined)) ?? {};
  if (!socket) return undefined;
  const wire = new Wire(
    socket.setTimeout(PATIENCE_MS, () => socket.destroy()),
    10_000,
  );
  async function ask(message: object): Promise<unknown> {
    wire.send(message);
    return ((await wire.next()) as { result?: unknown } | undefined)?.result;
  }
  const { rootVariables } = ((await ask(hello(endpoint.key()))) ?? {}) as { rootVariables?: string[] };
  const line =
    rootVariables &&
    (await ask({ jsonrpc: '2.0', id: 1, method: 'line', params: rootsNamed(rootVariables, places) }));
  socket.destroy();
  return typeof line === 'string' ? line : undefined;
}
