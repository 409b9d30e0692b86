import fs from 'node:fs';
import path from 'node:path';
import { _electron } from 'playwright-core';
import { expect, onTestFinished } from 'vitest';
import { environmentOf } from '../../scripts/samples/home.js';
import { clickLogo, sh, trayColours } from './desktop';

export function electronPath() {
  const folder = process.env.ELECTRON_OVERRIDE_DIST_PATH ?? sh('.ci/electron-runtime');
  if (!process.env.DISPLAY) throw new Error('these tests need a desktop: run ".ci/desktop npm run test:e2e"');
  return path.join(folder, 'electron');
}

export function writeSettings(home, settings) {
  fs.mkdirSync(path.join(home, 'turnlight'), { recursive: true });
  fs.writeFileSync(path.join(home, 'turnlight', 'settings.json'), JSON.stringify(settings));
}

/** Starts the real app, and waits until its logo is on screen. */
export async function launch(home, { firstTime = false, executablePath = '' } = {}) {
  fs.mkdirSync(path.join(home, 'turnlight'), { recursive: true });
  if (!firstTime) fs.writeFileSync(path.join(home, 'turnlight', 'welcomed'), '');
  const env = environmentOf(home);
  const app = await _electron.launch({
    executablePath: executablePath || electronPath(), args: executablePath ? [] : ['.'],
    env,
    colorScheme: null,
  });
  onTestFinished(async () => {
    await app.close().catch(() => undefined);
    sh('dunstctl', 'close-all');
  });
  await expect.poll(trayColours).not.toEqual([]);

  const isPanelVisible = () =>
    app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows().some((each) => each.isVisible()));
  async function panelPage() {
    await expect.poll(isPanelVisible).toBe(true);
    const page = app.windows()[0] ?? (await app.firstWindow());
    page.setDefaultTimeout(15_000);
    return page;
  }
  async function openPanel() {
    clickLogo();
    return panelPage();
  }
  return { app, env, isPanelVisible, panelPage, openPanel };
}
