import { createRequire } from 'node:module';
import { within, type Clock } from './clock';
import { codeOf } from './files';
import { procLink, procOpenFiles, procStat } from './procfs';
import { run } from './run';

export interface ProcessInfo {
  pid: number;
  ppid: number;
  name: string;
  /** Windows gives none of these. */
  path?: string;
  command?: string;
  startedAt?: number;
}

/** Every answer may be `undefined`: a failed probe means unknown, never dead. */
export interface Processes {
  /** Cheap enough to poll. `startTicks` (Linux) guards against a reused pid. */
  isAlive(pid: number, startTicks?: string): boolean;
  startTicks(pid: number): string | undefined;
  /** Which of these are stopped, as by Ctrl+Z. It may be asked at every poll. */
  suspended(pids: number[]): Promise<number[] | undefined>;
  /** The table as it is now, or up to `maxAgeMs` ago. */
  list(maxAgeMs?: number): Promise<ProcessInfo[] | undefined>;
  startedAt(pid: number): Promise<number | undefined>;
  cpuPercent(pids: number[]): Promise<number | undefined>;
  /** Which of these processes have one of these files open. */
  holders(pids: number[], files: string[]): Promise<number[] | undefined>;
  /** Where pids have their meaning: the system, and on Linux the pid namespace. */
  readonly domain: { platform: string; namespace?: string };
  /** Why the table could not be read, until it can be again. */
  fault(): string | undefined;
}

type Usage = Partial<Record<number, { cpu: number; elapsed: number; timestamp: number } | null>>;

export interface ProcessLibraries {
  list(): Promise<ProcessInfo[]>;
  usage(pids: number[]): Promise<Usage>;
}

const TIMEOUT_MS = 8000;
/** There each usage query starts PowerShell. */
const WINDOWS_USAGE_INTERVAL_MS = 60_000;
/** On macOS each such look starts `ps`. */
const MAC_SUSPENDED_INTERVAL_MS = 10_000;

const libraries: ProcessLibraries = {
  async list() {
    // Electron lets a packaged app start ps-list's helper only once this module has been required.
    createRequire(import.meta.url)('node:child_process');
    const { default: psList } = await import('ps-list');
    return (await psList()).map(({ pid, ppid, name, path, cmd, startTime }) => ({
      path,
      pid,
      ppid,
      name,
      command: cmd,
      startedAt: startTime?.getTime(),
    }));
  },
  usage: async (pids) => (await import('pidusage')).default(pids),
};

function signalReaches(pid: number): boolean {
  try {
    return pid > 0 && process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === 'EPERM';
  }
}

async function holdersByLsof(pids: number[], files: string[]): Promise<number[] | undefined> {
  const { stdout, stderr } = await run('/usr/sbin/lsof', [
    '-w',
    '-t',
    '-a',
    '-p',
    pids.join(','),
    '--',
    ...files,
  ]);
  const found = stdout.split('\n').filter(Boolean).map(Number);
  // It exits with 1 and no message of its own when nobody has the files open.
  return found.length > 0 || stderr.startsWith('Command failed') ? found : undefined;
}

export function descendants(table: readonly ProcessInfo[], pid: number): ProcessInfo[] {
  const found = new Map<number, ProcessInfo | undefined>([[pid, undefined]]);
  for (const parent of found.keys()) {
    for (const info of table) if (info.ppid === parent && !found.has(info.pid)) found.set(info.pid, info);
  }
  return [...found.values()].filter((info) => info !== undefined);
}

export function systemProcesses(clock: Clock, library: ProcessLibraries = libraries): Processes {
  const { platform } = process;
  const linux = platform === 'linux';
  let table: { at: number; rows: Promise<ProcessInfo[] | undefined> } | undefined;
  let listing = 0;
  let fault: string | undefined;
  let measuring = false;
  let measuredAt = -Infinity;
  let suspendedAt = -Infinity;

  async function readTable(): Promise<ProcessInfo[] | undefined> {
    listing += 1;
    try {
      const rows = await within(
        clock,
        TIMEOUT_MS,
        library.list().finally(() => (listing -= 1)),
      );
      fault = undefined;
      return rows;
    } catch (error) {
      fault = (error as Error).message;
      return undefined;
    }
  }

  async function measure(pids: number[]): Promise<Usage | undefined> {
    const tooSoon = platform === 'win32' && Math.abs(clock.now() - measuredAt) < WINDOWS_USAGE_INTERVAL_MS;
    if (measuring || tooSoon || pids.length === 0) return undefined;
    measuring = true;
    measuredAt = clock.now();
    const query = library.usage(pids).finally(() => (measuring = false));
    return within(clock, TIMEOUT_MS, query).catch(() => undefined);
  }

  return {
    domain: { platform, namespace: linux ? procLink('self', 'ns/pid') : undefined },
    fault: () => fault,
    startTicks: (pid) => (linux ? procStat(pid)?.startTicks : undefined),

    isAlive(pid, startTicks) {
      const stat = linux ? procStat(pid) : undefined;
      if (!stat) return signalReaches(pid);
      return !stat.zombie && (startTicks === undefined || startTicks === stat.startTicks);
    },

    async suspended(pids) {
      if (linux) return pids.filter((pid) => procStat(pid)?.suspended);
      if (platform !== 'darwin' || Math.abs(clock.now() - suspendedAt) < MAC_SUSPENDED_INTERVAL_MS)
        return undefined;
      suspendedAt = clock.now();
      const { ok, stdout } = await run('/bin/ps', ['-o', 'pid=', '-o', 'stat=', '-p', pids.join(',')]);
      return ok ? [...stdout.matchAll(/^ *(\d+) +T/gm)].map(([, pid]) => Number(pid)) : undefined;
    },

    list(maxAgeMs = 0) {
      // Calls that hang are not piled up.
      const reusable = table && (Math.abs(clock.now() - table.at) <= maxAgeMs || listing > 2);
      if (!table || !reusable) table = { at: clock.now(), rows: readTable() };
      return table.rows;
    },

    async startedAt(pid) {
      if (platform !== 'win32') return (await this.list(100))?.find((info) => info.pid === pid)?.startedAt;
      const usage = (await measure([pid]))?.[pid];
      return usage ? usage.timestamp - usage.elapsed : undefined;
    },

    async cpuPercent(pids) {
      const usage = await measure(pids);
      return usage && Object.values(usage).reduce((sum, each) => sum + (each?.cpu ?? 0), 0);
    },

    async holders(pids, files) {
      if (pids.length === 0) return [];
      if (platform === 'darwin') return holdersByLsof(pids, files);
      if (!linux) return undefined;
      const open = pids.map((pid) => ({ pid, paths: procOpenFiles(pid) }));
      const found = open.filter(({ paths }) => paths?.some((path) => files.includes(path)));
      const hidden = open.some(({ pid, paths }) => !paths && this.isAlive(pid));
      return found.length === 0 && hidden ? undefined : found.map(({ pid }) => pid);
    },
  };
}
