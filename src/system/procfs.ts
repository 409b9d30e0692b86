// Any read here may fail: the process has ended, or is not ours to look at.
import fs from 'node:fs';
import { unlessFailing } from './files';

export interface ProcStat {
  ppid: number;
  /** Clock ticks from boot to the process's start, which no reused pid shares. */
  startTicks: string;
  zombie: boolean;
  suspended: boolean;
}

const statBuffer = Buffer.allocUnsafe(1024);

/** Polled for every open session, so it avoids the 64 KB that `readFileSync` allocates for /proc. */
export function procStat(pid: number): ProcStat | undefined {
  const descriptor = unlessFailing(() => fs.openSync(`/proc/${pid}/stat`, 'r'));
  if (descriptor === undefined) return undefined;
  const length = unlessFailing(() => fs.readSync(descriptor, statBuffer));
  fs.closeSync(descriptor);
  if (!length) return undefined;
  const text = statBuffer.toString('latin1', 0, length);
  // The name before these fields may hold spaces and brackets.
  const fields = text.slice(text.lastIndexOf(')') + 2).split(' ');
  return {
    ppid: Number(fields[1]),
    startTicks: fields[19] ?? '',
    suspended: fields[0] === 'T',
    zombie: fields[0] === 'Z' || fields[0] === 'X',
  };
}

export function procLink(pid: number | 'self', name: string): string | undefined {
  return unlessFailing(() => fs.readlinkSync(`/proc/${pid}/${name}`));
}

export function procEnvironment(pid: number): string[] | undefined {
  return unlessFailing(() => fs.readFileSync(`/proc/${pid}/environ`, 'utf8').split('\0'));
}

export function procOpenFiles(pid: number): string[] | undefined {
  return unlessFailing(() => fs.readdirSync(`/proc/${pid}/fd`))?.flatMap(
    (fd) => procLink(pid, `fd/${fd}`) ?? [],
  );
}
