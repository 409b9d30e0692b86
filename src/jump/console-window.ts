// A program of its own: to look at another console, a process must give up the one that it has.
import { win32 } from '../system/win32';

process.stdout.write(String((await win32())?.consoleWindow(Number(process.argv[2])) ?? ''));
