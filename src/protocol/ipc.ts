import * as z from 'zod';
import type { JumpResult } from '../core/location';
import { COMMANDS, type Results } from './commands';
import type { HookChange } from './reports';
import type { SettingsView } from './settings';
import type { Snapshot } from './snapshot';

const nothing = z.object({});

/** What only the app can do. */
export const APP_COMMANDS = {
  /** The page has drawn, and would like to be this tall. */
  drawn: z.object({ height: z.number().min(0).max(1e6) }),
  hide: nothing,
  quit: nothing,
  jump: z.object({ target: z.string(), pick: z.number().optional(), resume: z.boolean().optional() }),
  copy: z.object({ text: z.string().max(100_000) }),
  appState: nothing,
  startAtLogin: z.object({ on: z.boolean() }),
  testNotification: nothing,
  changeHooks: z.object({
    action: z.enum(['install', 'uninstall']),
    apply: z.boolean(),
    approvals: z.boolean().optional(),
  }),
  exportReport: nothing,
} as const;

export interface AppState {
  version: string;
  platform: string;
  startsAtLogin: boolean;
  shortcutProblem?: string;
  notificationProblem?: string;
}

export interface AppResults {
  drawn: null;
  hide: null;
  quit: null;
  jump: JumpResult;
  copy: null;
  appState: AppState;
  startAtLogin: AppState;
  testNotification: null;
  changeHooks: HookChange[];
  /** Where it was written. */
  exportReport: string;
}

/** The one table of what the panel may ask. Main checks every payload against it. */
export const IPC = { ...COMMANDS, ...APP_COMMANDS } as const;

export type IpcName = keyof typeof IPC;
export type IpcArguments<Name extends IpcName> = z.infer<(typeof IPC)[Name]>;
export type IpcResults = Results & AppResults;
export type IpcReply<Name extends IpcName> = { result: IpcResults[Name] } | { error: string };

export interface Jumped {
  key: string;
  result: JumpResult;
}

export interface PanelData {
  snapshot: Snapshot;
  settings: SettingsView;
}

/** What the panel opens with. */
export interface Opening {
  screen?: 'welcome' | 'settings';
  /** The last jump, wherever it was made from. */
  jumped?: Jumped;
}

export type PanelEvent =
  | { type: 'shown'; data: PanelData; opening: Opening }
  | { type: 'changed'; data: PanelData }
  | { type: 'hidden' };

/** All that the preload script gives the page. */
export interface Bridge {
  request<Name extends IpcName>(name: Name, args: IpcArguments<Name>): Promise<IpcReply<Name>>;
  listen(listener: (event: PanelEvent) => void): void;
}
