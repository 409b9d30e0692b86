import type { Terminal } from '../terminal';
import { Scripted } from './apple-script';

const app = new Scripted('Terminal', 'com.apple.Terminal');

const SELECT = `repeat with aWindow in windows
  repeat with aTab in tabs of aWindow
    if tty of aTab is item 1 of argv then
      set selected of aTab to true
      set miniaturized of aWindow to false
      set frontmost of aWindow to true
      activate
      return "ok"
    end if
  end repeat
end repeat`;

export const terminalApp: Terminal = {
  name: 'Terminal',
  process: /^Terminal$/,
  program: 'Apple_Terminal',
  focus: ({ tty = '' }, tools) => app.focus(SELECT, [tty], 'tab', tools),
  async selected({ tty }, tools) {
    const front = await app.ask('return tty of selected tab of front window', tools);
    return front === undefined ? undefined : front === tty;
  },
};
