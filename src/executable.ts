// Electron's entry. The installed app's executable is also the command, so that its users need no Node.
import { app } from 'electron';

const args = process.argv.slice(1).filter((arg) => arg !== '--no-sandbox');
const hasConsole = process.platform !== 'win32';
// Systems start an app with switches of their own, but never with a bare word first.
const isCommand = app.isPackaged && hasConsole && /^(\w|--help$|--version$|-[hV]$)/.test(args[0] ?? '');

// Electron waits for this module before it asks for a display, which a command therefore does not need.
if (isCommand) await (await import('./cli/run')).run(args);
else await import('./main/index');
