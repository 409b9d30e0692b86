import { ipcMain } from 'electron';
import { messageOf } from '../core/text';
import type { Feed } from '../feed/feed';
import type { CommandName } from '../protocol/commands';
import { APP_COMMANDS, checkedFromPanel, type AppResults, type IpcArguments } from '../protocol/ipc';
import { CHANNELS } from './channels';
import type { Panel } from './panel';

type AppCommand = keyof typeof APP_COMMANDS;
type Answer<Result> = Result extends null ? unknown : Result | Promise<Result>;
export type AppHandlers = { [Name in AppCommand]: (args: IpcArguments<Name>) => Answer<AppResults[Name]> };

export function serveIpc(panel: Panel, feed: Feed, handlers: AppHandlers): void {
  ipcMain.handle(CHANNELS.request, async (event, rawName: unknown, rawArgs: unknown) => {
    try {
      if (!panel.isSender(event)) throw new Error('only the panel may ask');
      const { name, args } = checkedFromPanel(rawName, rawArgs, feed.settings);
      const result = await (name in APP_COMMANDS
        ? handlers[name as AppCommand](args)
        : feed.request(name as CommandName, args));
      return { result: result ?? null };
    } catch (error) {
      return { error: messageOf(error) };
    }
  });
}
