import type { System } from '../system/system';
import { AlertCommand } from './alert-command';
import { Approvals } from './approvals/approvals';
import type { Served } from './control/server';
import { FocusWatch } from './focus-watch';
import { requestsTo } from './handlers';
import { Spool } from './hooks/spool';
import { Ledger } from './ledger';
import { Locator } from './locator';
import { Monitor, type MonitorOptions } from './monitor';
import { Queues } from './queue/queues';
import { Sender, type OpenPane } from './queue/sender';
import { Recorder } from './recorder';
import { UsageCounter } from './usage/usage-counter';
import { Watchdog } from './watchdog';

export interface Assembly extends MonitorOptions {
  /** Without it, a queued message can go only through a CLI's own channel. */
  openPane?: OpenPane;
}

/** Builds a monitor with its services, and loads it. */
export async function assemble(system: System, assembly: Assembly): Promise<Served> {
  const monitor = new Monitor(system, assembly);
  const ledger = new Ledger(system.places.data);
  const usage = new UsageCounter(monitor);
  monitor.board.usage = usage;
  monitor.add(new Spool(monitor), usage);
  if (assembly.mode !== 'look') {
    const recorder = new Recorder(monitor, ledger);
    monitor.add(recorder, new Watchdog(monitor, recorder));
  }
  const locator = new Locator(system);
  if (assembly.lookAtFocus) monitor.add(new FocusWatch(monitor, locator, assembly.lookAtFocus));
  const alertCommand = new AlertCommand(monitor);
  const approvals = new Approvals(monitor, ledger);
  monitor.board.approvals = approvals;
  const queues = new Queues(monitor);
  const sender = new Sender(monitor, queues, assembly.openPane);
  monitor.add(approvals, sender);
  await monitor.load();
  return {
    monitor,
    request: requestsTo({ monitor, ledger, usage, locator, alertCommand, approvals, queues, sender }),
  };
}
