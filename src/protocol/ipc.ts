import * as z from 'zod';
import { COMMANDS } from './commands';
import type { Results } from './commands';
import type { Snapshot } from './snapshot';

const nothing = z.object({});

/** What only the app can do. */
export const APP_COMMANDS = {
  /** The page has drawn a snapshot, and is this tall. */
  drawn: z.object({ height: z.number().min(0).max(100_000) }),
  hide: nothing,
  quit: nothing,
} as const;

export interface AppResults {
  drawn: null;
  hide: null;
  quit: null;
}

/** The one table of what the panel may ask. Main checks every payload against it. */
export const IPC = { ...COMMANDS, ...APP_COMMANDS } as const;

export type IpcName = keyof typeof IPC;
export type IpcArguments<Name extends IpcName> = z.infer<(typeof IPC)[Name]>;
export type IpcResults = Results & AppResults;
export type IpcReply<Name extends IpcName> = { result: IpcResults[Name] } | { error: string };

export type PanelEvent =
  { type: 'shown'; snapshot: Snapshot } | { type: 'snapshot'; snapshot: Snapshot } | { type: 'hidden' };

/** All that the preload script gives the page. */
export interface Bridge {
  request<Name extends IpcName>(name: Name, args: IpcArguments<Name>): Promise<IpcReply<Name>>;
  listen(listener: (event: PanelEvent) => void): void;
}
