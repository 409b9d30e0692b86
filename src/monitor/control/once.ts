import { SECOND } from '../../core/time-rules';
import type { Request } from '../../protocol/commands';
import { sleep, within } from '../../system/clock';
import type { System } from '../../system/system';
import { assemble, type Assembly } from '../assemble';
import { Client, OwnerGone } from './client';
import { endpointFor } from './endpoint';
import { own } from './owner';

const PATIENCE = 30 * SECOND;

/** Claimants that collide must not try again in step. */
export function backOff(system: System): Promise<void> {
  return sleep(system.clock, 20 + Math.random() * 80);
}

/** Puts requests to the owner. With none, a look works the answer out, and an act owns the store for its moment. */
export async function withMonitor<T>(
  system: System,
  assembly: Assembly & { mode: 'look' | 'act' },
  use: (request: Request) => Promise<T>,
): Promise<T> {
  const endpoint = endpointFor(system.places);
  let giveUpAt = system.clock.now() + PATIENCE;
  while (system.clock.now() < giveUpAt) {
    // The owner holds only what is listed.
    const socket = assembly.everything ? undefined : await endpoint.connect();
    if (socket) {
      const connectedAt = system.clock.now();
      const client = new Client(socket, endpoint.key());
      const request: Request = (name, args) =>
        within(system.clock, PATIENCE, client.request(name, args), 'the running Turnlight');
      try {
        return await use(request);
      } catch (error) {
        if (!(error instanceof OwnerGone)) throw error;
        // `wait` may have been connected for hours.
        giveUpAt += system.clock.now() - connectedAt;
      } finally {
        client.close();
      }
    } else if (assembly.mode === 'look') {
      const { monitor, request } = await assemble(system, assembly);
      return use(request).finally(() => monitor.close());
    } else {
      const server = await endpoint.claim();
      const owner = server && (await own(system, server, endpoint.key(), assembly));
      if (owner) return use(owner.request).finally(() => owner.close());
    }
    await backOff(system);
  }
  throw new Error('another Turnlight holds the store and does not answer');
}
