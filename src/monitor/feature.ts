import type { Finding } from '../core/finding';
import type { StepResult } from '../core/step';
import type { AlertHold, Input, Tracked, World } from '../core/world';
import type {
  Arguments,
  CommandName,
  CommandsThatRun,
  Handlers,
  Request,
  Result,
} from '../protocol/commands';
import type { Jobs } from '../system/jobs';
import type { System } from '../system/system';
import type { Errors } from './errors';
import type { HistoryWorker } from './history-worker';
import type { Ledger } from './ledger';
import type { OtherMachine, OtherMachines } from './other-machines';
import type { LoadScope } from './root';
import type { Roots } from './roots';
import type { SettingsFile } from './settings-file';
import type { Store } from './store';
import type { ViewFields, Views } from './views';

/** What a monitor offers. A feature picks the few that it uses. */
export interface Ports {
  system: System;
  /**
   * A monitor started to `look` answers a query and writes nothing. One started to `act` saves what a command
   * changes. Only one started to `watch` keeps running, and alerts.
   */
  mode: 'look' | 'act' | 'watch';
  scope: LoadScope;
  /** Why this monitor was started to answer a query, although another one owns the store. */
  ownerProblem?: 'is of another version' | 'does not answer';
  /** False for good once the monitor has closed, or another has taken the store. */
  isActive: () => boolean;
  /** Holds back the first answer, briefly, until this work is done. */
  awaited: (work: Promise<unknown>) => void;
  /** The core's state as it is now. */
  world: () => World;
  push: (input: Input) => void;
  /** Applies the user's own act at once, and saves it. */
  commit: (inputs: Input[]) => void;
  /** Brings every source up to date now, for a decision that must not rest on a stale state. */
  catchUp: () => void;
  /** Like `catchUp`, for queries, which may come many times a second. It is skipped while the last one is fresh. */
  freshen: () => void;
  /** Resolves once the reading and probing that has been started is done. */
  settled: () => Promise<void>;
  views: Pick<
    Views,
    | 'sessions'
    | 'reminders'
    | 'overview'
    | 'snapshot'
    | 'find'
    | 'projects'
    | 'projectOf'
    | 'publish'
    | 'isMuted'
    | 'republish'
    | 'republishAll'
    | 'republishInSlices'
    | 'subscribe'
  >;
  roots: Pick<Roots, 'all' | 'of' | 'add'>;
  settings: SettingsFile;
  store: Pick<Store, 'file' | 'fault'>;
  ledger: Ledger;
  jobs: Pick<Jobs, 'defer' | 'finished'>;
  historyWorker: Pick<HistoryWorker, 'run'>;
  errors: Errors;
}

export type Uses<Names extends keyof Ports> = Pick<Ports, Names>;

/** For a command that runs on all machines: asks this one through `here` and the others, and merges the answers. */
export type OnAllMachines<Names extends CommandName> = {
  [Name in Names]: (
    args: Arguments<Name>,
    here: Request,
    others: OtherMachines,
  ) => Result<Name> | Promise<Result<Name>>;
};

/** For a command about another machine's session, where it is not enough to send the request there. */
export type OnOtherMachine<Names extends CommandName> = {
  [Name in Names]?: (args: Arguments<Name>, machine: OtherMachine) => Result<Name> | Promise<Result<Name>>;
};

/** A part that runs beside the monitor. Its failures stop nothing else. */
export interface Feature extends ViewFields {
  commands?: Partial<Handlers<CommandName>>;
  onAllMachines?: Partial<OnAllMachines<CommandName>>;
  onOtherMachine?: OnOtherMachine<CommandName>;
  /** The sources have been read, and nothing has been classified yet. */
  load?(): void;
  /** The sessions have their first states, and the first answer has not been given. */
  classified?(): void;
  loaded?(): void;
  stepped?(result: StepResult): void;
  /**
   * Asked whenever a session or its marks have changed. The answer counts from the next step, and an alert can be due
   * at once, so give the hold before the session reaches that state.
   */
  alertHold?(tracked: Tracked): AlertHold | undefined;
  /** In a monitor that watches: once or twice a second, and every few seconds while nothing happens. */
  poll?(): void;
  /** Whether it must be polled every second even if nothing happens. */
  needsPolls?(): boolean;
  close?(): void | Promise<void>;
  /** For the doctor. */
  findings?(): Finding[];
}

type MonitorCommands = CommandsThatRun<'here' | 'on-session-machine' | 'on-all-machines'>;

/** What a feature's table of commands asks of a monitor. */
export type HandlersOf<Table> = Handlers<keyof Table & MonitorCommands>;
export type MergesOf<Table> = OnAllMachines<keyof Table & CommandsThatRun<'on-all-machines'>>;

/** It does not compile while a command of its table has no handler. */
export interface FeatureWith<Table> extends Omit<Feature, 'commands'> {
  commands: HandlersOf<Table>;
}
