import path from 'node:path';
import { app, dialog, Menu } from 'electron';
import { messageOf } from '../core/text';
import { ensurePrivateFolder } from '../system/private-files';
import { realSystem } from '../system/system';
import { TrayApp } from './app';
import { isFirstLaunch } from './first-launch';

/** The installer gives the Start Menu shortcut this id, without which Windows shows no toast. */
const APP_ID = 'app.turnlight.Turnlight';

/** Left alone it is new at every start, and a click on an earlier run's toast goes nowhere. */
const TOAST_ACTIVATOR = '{6C1F0B52-93D7-4E0A-B6A4-7D2E58C3F941}';

function fail(error: unknown): void {
  process.stderr.write(`turnlight: ${messageOf(error)}\n`);
  dialog.showErrorBox('Turnlight cannot run', messageOf(error));
  app.exit(1);
}

function main(): void {
  const system = realSystem();
  ensurePrivateFolder(system.places.data);
  // The single-instance lock lives here, so each data folder has its own.
  app.setPath('userData', path.join(system.places.data, 'electron'));
  if (!app.requestSingleInstanceLock()) return app.quit();

  // A list of text needs no graphics card, and a laptop should not wake one for it.
  app.disableHardwareAcceleration();
  // A process for the network would cost memory all day, and have nothing to do.
  app.commandLine.appendSwitch('enable-features', 'NetworkServiceInProcess2');
  app.dock?.hide();
  if (process.platform === 'win32') {
    app.setAppUserModelId(APP_ID);
    app.setToastActivatorCLSID(TOAST_ACTIVATOR);
  }
  // On macOS the menu carries the shortcuts for copy and paste.
  Menu.setApplicationMenu(
    process.platform === 'darwin'
      ? Menu.buildFromTemplate([{ role: 'appMenu' }, { role: 'editMenu' }])
      : null,
  );

  const running = app.whenReady().then(async () => {
    const trayApp = new TrayApp(system);
    await trayApp.start(fail);
    if (isFirstLaunch(system.places)) trayApp.open('welcome');
    // On macOS a second launch starts no process. Only from here on, as the first launch says the same.
    app.on('activate', () => trayApp.open());
    return trayApp;
  });
  running.catch(fail);
  app.on('second-instance', () => void running.then((started) => started.open()));
  app.on('window-all-closed', () => undefined);
  app.once('will-quit', (event) => {
    event.preventDefault();
    void running.then((started) => started.close()).finally(() => app.exit());
  });
}

try {
  main();
} catch (error) {
  fail(error);
}
