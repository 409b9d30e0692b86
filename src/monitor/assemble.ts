import type { System } from '../system/system';
import type { Served } from './control/server';
import { requestsTo } from './handlers';
import { Monitor } from './monitor';
import type { MonitorOptions } from './monitor';

export type Assembly = MonitorOptions;

/** Builds a monitor with its services, and loads it. */
export async function assemble(system: System, assembly: Assembly): Promise<Served> {
  const monitor = new Monitor(system, assembly);
  await monitor.load();
  return { monitor, request: requestsTo(monitor) };
}
