import type { Socket } from 'node:net';
import { assemble, type Assembled } from '../features';
import type { System } from '../system/system';
import type { Claim } from './endpoint';
import type { Handover, Link } from './feed';
import type { Served } from './server';

type Options = Parameters<typeof assemble>[1];

const servedOf = ({ monitor, request, views, ownViews }: Assembled): Served => ({
  request,
  subscribe: (listener, { missedSince, alone }) =>
    (alone ? ownViews : views).subscribe(listener, missedSince),
  isActive: monitor.ports.isActive,
});

/** A link to a monitor in this process. With a claim it owns the store, and one that watches serves clients. */
export async function startMonitor(
  system: System,
  options: Options,
  owner?: { claim: Claim; key: string },
): Promise<Link> {
  const { claim, key = '' } = owner ?? {};
  const sockets = new Set<Socket>();
  let evicted: (handover: Handover) => void = () => undefined;
  const closed = new Promise<Handover>((resolve) => {
    evicted = resolve;
  });
  function ownsStore(): boolean {
    if (!claim || claim.isHeld()) return true;
    void ready.then(
      ({ monitor }) => evicted({ watchingSince: system.clock.now(), memory: monitor.ports.world().memory }),
      () => undefined,
    );
    return false;
  }
  function stopServing(): void {
    claim?.release();
    for (const socket of sockets) socket.destroySoon();
  }

  const ready = assemble(system, {
    ...options,
    ownsStore,
    reach: async (...call) => (await import('./machine-link')).reach(system, ...call),
  });
  // A command owns the store too briefly to serve anyone, so clients are turned away and try again.
  if (options.mode === 'watch') {
    claim?.accept((socket) => {
      sockets.add(socket.on('error', () => undefined).on('close', () => sockets.delete(socket)));
      void import('./server').then(({ serve }) =>
        serve(socket, key, system.clock, ready.then(servedOf), options.editorWindows),
      );
    });
  }
  const { monitor, request, views, ownViews } = await ready.catch((error: unknown) => {
    stopServing();
    throw error;
  });
  return {
    request,
    closed,
    subscribe(listener, { alone } = {}) {
      (alone ? ownViews : views).subscribe(listener);
      return Promise.resolve(monitor.run());
    },
    close: () => monitor.close().finally(stopServing),
  };
}
