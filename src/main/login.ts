import fs from 'node:fs';
import { app } from 'electron';
import { autostartFile, setAutostart } from '../system/autostart';
import type { Places } from '../system/places';

/** Run from npm or a checkout, Electron has to be told which app to start. */
const args = app.isPackaged ? [] : [app.getAppPath()];

export function startsAtLogin(places: Places): boolean {
  return places.platform === 'linux'
    ? fs.existsSync(autostartFile(places))
    : app.getLoginItemSettings({ args }).openAtLogin;
}

export function setStartAtLogin(places: Places, on: boolean): void {
  // An AppImage runs from a mount that is gone by the next login.
  if (places.platform === 'linux')
    return setAutostart(places, on ? [places.env.APPIMAGE ?? process.execPath, ...args] : undefined);
  if (places.platform === 'darwin' && on && !app.isPackaged)
    throw new Error('On macOS only the installed app can start at login.');
  app.setLoginItemSettings({ openAtLogin: on, args });
  // macOS may refuse without a word.
  if (startsAtLogin(places) !== on)
    throw new Error("The system did not accept it. Change it in the system's own login items.");
}
