import path from 'node:path';
import { app } from 'electron';
import { ensurePrivateFolder } from '../system/private-files';
import type { System } from '../system/system';
import { TrayApp } from './app';
import { isFirstLaunch } from './first-launch';
import type { Platform } from './os/platform';

/** The app's life, from before Electron is ready until it quits. */
export async function launchApp(
  system: System,
  platform: Platform,
  fail: (error: unknown) => void,
): Promise<void> {
  ensurePrivateFolder(system.places.data);
  // The single-instance lock lives here, so each data folder has its own.
  app.setPath('userData', path.join(system.places.data, 'electron'));
  if (!app.requestSingleInstanceLock()) return app.quit();

  // A list of text needs no graphics card, and a laptop should not wake one for it.
  app.disableHardwareAcceleration();
  // A process for the network would cost memory all day, and have nothing to do.
  app.commandLine.appendSwitch('enable-features', 'NetworkServiceInProcess2');

  const running = Promise.all([platform.prepare(), app.whenReady()]).then(async () => {
    const trayApp = new TrayApp(system, platform);
    await trayApp.start(fail);
    if (isFirstLaunch(system.places)) trayApp.open('welcome');
    // On macOS a second launch starts no process. Only from here on, as the first launch says the same.
    app.on('activate', () => trayApp.open());
    return trayApp;
  });
  app.on('second-instance', () => void running.then((started) => started.open()));
  app.on('window-all-closed', () => undefined);
  app.once('will-quit', (event) => {
    event.preventDefault();
    void running.then((started) => started.close()).finally(() => app.exit());
  });
  await running;
}
