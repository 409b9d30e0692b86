import path from 'node:path';
import { app } from 'electron';
import { serveAppControl } from '../feed/app-control';
import { ensurePrivateFolder } from '../system/private-files';
import type { System } from '../system/system';
import { TrayApp } from './app';
import type { Platform } from './os/platform';

/** Runs the app, from before Electron is ready until it quits. */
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
  // A separate network process would use memory all day, and have nothing to do.
  app.commandLine.appendSwitch('enable-features', 'NetworkServiceInProcess2');

  // The app nearly always runs the monitor itself, so the monitor's code is loaded while Electron gets ready.
  const monitorCode = import('../feed/owner');
  const running = Promise.all([platform.prepare(), app.whenReady(), monitorCode]).then(async () => {
    const trayApp = new TrayApp(system, platform);
    await trayApp.start(fail);
    if (trayApp.welcome.isDue) trayApp.openFirstScreen();
    // Listen only from now on, because the first launch sends `activate` too.
    app.on('activate', () => trayApp.relaunch.activated());
    return trayApp;
  });
  const serving = running.then((started) =>
    serveAppControl(system, { open: () => started.openFirstScreen(), quit: () => app.quit() }),
  );
  app.on('second-instance', () => void running.then((started) => started.openFirstScreen()));
  app.on('window-all-closed', () => undefined);
  app.once('will-quit', (event) => {
    event.preventDefault();
    const closing = [
      serving.then((stopServing) => stopServing()),
      running.then((started) => started.close()),
    ];
    void Promise.allSettled(closing).then(() => app.exit());
  });
  await serving;
}
