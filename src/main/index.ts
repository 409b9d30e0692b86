import { setFlagsFromString } from 'node:v8';
import { app, dialog } from 'electron';
import { messageOf } from '../core/text';
import { realSystem } from '../system/system';
import { launchApp } from './launch';
import { linux } from './os/linux';
import { macos } from './os/macos';
import { windows } from './os/windows';

function fail(error: unknown): void {
  process.stderr.write(`turnlight: ${messageOf(error)}\n`);
  dialog.showErrorBox('Turnlight cannot run', messageOf(error));
  app.exit(1);
}

// After a busy minute V8 would keep 64 MB for young objects, of which we have few.
setFlagsFromString('--semi-space-growth-factor=1');

const system = realSystem();
const platformOf = process.platform === 'darwin' ? macos : process.platform === 'win32' ? windows : linux;
launchApp(system, platformOf(system), fail).catch(fail);
