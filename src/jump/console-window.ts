// A program of its own: to look at another console, a process must give up the one that it has.
import { consoleWindow } from '../system/os/windows-desktop';

process.stdout.write(String(consoleWindow(Number(process.argv[2])) ?? ''));
