// The baseline: Electron with one logo in the tray, and nothing else.
import { app, Menu, Tray } from 'electron';

app.whenReady().then(() => {
  globalThis.tray = new Tray('out/logos/claude-idle-large.png');
  globalThis.tray.setContextMenu(Menu.buildFromTemplate([{ role: 'quit' }]));
});
