import { NOTHING, type Terminal } from '../terminal';
import { Scripted } from './apple-script';

const app = new Scripted('Ghostty', 'com.mitchellh.ghostty');

/** 1.3.1 has no tty, and there a folder will do only if one terminal is in it. Activating first can open the quick terminal. */
const SELECT = `set found to {}
try
  set found to every terminal whose tty is (item 1 of argv)
end try
if found is {} then set found to every terminal whose working directory is (item 2 of argv)
if (count of found) is not 1 then return ""
focus (item 1 of found)
activate
return "ok"`;

export const ghostty: Terminal = {
  name: 'Ghostty',
  process: /^ghostty$/i,
  program: 'ghostty',
  focus: async ({ tty = '', cwd = '' }, tools) =>
    tools.places.platform === 'darwin' ? app.focus(SELECT, [tty, cwd], 'pane', tools) : NOTHING,
  async selected({ tty }, tools) {
    const front = await app.ask('return tty of focused terminal of selected tab of front window', tools);
    return front === undefined ? undefined : front === tty;
  },
};
