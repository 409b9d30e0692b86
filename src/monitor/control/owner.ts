import type { Server } from 'node:net';
import type { System } from '../../system/system';
import { assemble, type Assembly } from '../assemble';
import { serve, type Served } from './server';

export interface Owner extends Served {
  close(): Promise<void>;
}

/** Starts a monitor behind a claimed socket. Clients that come early wait for it to load. */
export async function own(system: System, server: Server, key: string, assembly: Assembly): Promise<Owner> {
  const ready = assemble(system, assembly);
  // A command's moment as owner is too short to serve anyone: they try again.
  const stopServing = assembly.mode === 'watch' ? serve(server, key, ready) : (): void => void server.close();
  try {
    const served = await ready;
    return {
      ...served,
      async close() {
        await served.monitor.close();
        stopServing();
      },
    };
  } catch (error) {
    stopServing();
    throw error;
  }
}
