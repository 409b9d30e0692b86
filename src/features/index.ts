import type { Feature } from '../monitor/feature';
import { Monitor, type MonitorOptions } from '../monitor/monitor';
import { StoredSessions } from '../monitor/stored-sessions';
import type { CommandName, Handlers, MONITOR_COMMANDS, Request } from '../protocol/commands';
import type { System } from '../system/system';
import { alertCommandFeature } from './alert-command';
import { Approvals } from './approvals';
import { doctorCommands } from './doctor';
import { historyCommands } from './history';
import { hooksFeature } from './hooks';
import { queueFeature } from './queue';
import type { OpenPane } from './queue/channels';
import { reopenFeature } from './reopen';
import { sessionCommands } from './sessions';
import { settingsCommands } from './settings';
import { terminalsFeature } from './terminals';
import type { LookAtFocus } from './terminals/focus-watch';
import type { NameTerminals } from './terminals/terminal-names';
import { timelineFeature } from './timeline';
import { UsageCounter } from './usage';

/** What a monitor that runs on is handed, so that it need know nothing of terminals. */
export interface DesktopPorts {
  /** Without it, no alert is held. */
  lookAtFocus?: LookAtFocus;
  /** Without it, a queued message can go only through a CLI's own channel. */
  openPane?: OpenPane;
  /** Without it, no session has a `terminal`. */
  nameTerminals?: NameTerminals;
}

export interface Assembled {
  monitor: Monitor;
  request: Request;
}

/** Builds a monitor with its features, and loads it. A new feature is one folder and one entry here. */
export async function assemble(system: System, options: MonitorOptions & DesktopPorts): Promise<Assembled> {
  const monitor = new Monitor(system, { ...options, probesFocus: options.lookAtFocus !== undefined });
  const { ports } = monitor;
  const stored = new StoredSessions(ports);
  const features = {
    sessions: sessionCommands(ports),
    settings: settingsCommands(ports),
    hooks: hooksFeature(ports),
    usage: new UsageCounter(ports, stored),
    history: historyCommands(ports, stored),
    reopen: reopenFeature(ports),
    timeline: timelineFeature(ports),
    terminals: terminalsFeature(ports, options),
    approvals: new Approvals(ports),
    queue: queueFeature(ports, options.openPane),
  };
  const all: Feature[] = [...Object.values(features), alertCommandFeature(ports)];
  const handlers: Handlers<keyof typeof MONITOR_COMMANDS> = {
    ...features.sessions.commands,
    ...features.settings.commands,
    ...features.hooks.commands,
    ...features.usage.commands,
    ...features.history.commands,
    ...features.reopen.commands,
    ...features.timeline.commands,
    ...features.terminals.commands,
    ...features.approvals.commands,
    ...features.queue.commands,
    ...doctorCommands(ports, () => all.flatMap((feature) => feature.findings?.() ?? [])),
  };
  await monitor.load(all);
  const request: Request = async (name, args) => {
    // A decision is about the present, and its target may name a request.
    if ('target' in args && typeof args.target === 'string' && name !== 'decide')
      await stored.recall(args.target);
    return (handlers as Handlers<CommandName>)[name](args);
  };
  return { monitor, request };
}
