import { openLink } from '../open-link';
import type { Terminal } from '../terminal';
import { Scripted } from './apple-script';

const app = new Scripted('iTerm2', 'com.googlecode.iterm2');

/** Each `select` acts on its own level only. The window comes last: windows are counted from the front, and the other two are named through it. */
const SELECT = `repeat with aWindow in windows
  repeat with aTab in tabs of aWindow
    repeat with aSession in sessions of aTab
      if tty of aSession is item 1 of argv then
        select aSession
        select aTab
        select aWindow
        activate
        return "ok"
      end if
    end repeat
  end repeat
end repeat`;

export const iterm: Terminal = {
  name: 'iTerm2',
  process: /^iTerm(2|Server)/,
  program: 'iTerm.app',
  async focus({ tty = '', env }, tools) {
    const step = await app.focus(SELECT, [tty], 'pane', tools);
    // The link needs no permission, but does not say whether it found the session.
    const link = env.ITERM_SESSION_ID && `iterm2:reveal?sessionid=${env.ITERM_SESSION_ID}`;
    return step.reached === 'nothing' && (await openLink(link, tools))
      ? { ...step, reached: 'pane', raised: true }
      : step;
  },
  async selected({ tty }, tools) {
    const front = await app.ask('return tty of current session of current window', tools);
    return front === undefined ? undefined : front === tty;
  },
};
