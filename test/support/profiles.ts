// What each system shows of the same events. The recordings were made on Linux, and a profile translates them.
import { macProcesses } from '../../src/system/os/macos';
import { processesOf } from '../../src/system/processes';

const FOLDER = '/home/dev/src/shop';
/** Codex keeps these open for as long as it has the thread. */
const isHeldOpen = (file) => /rollout-.*\.jsonl$/.test(file);

export const fileTime = (ms) => `${Math.round(ms) + 11_644_473_600_000}0000`;

/** As in "Fri Dec  4 09:05:01 2026". */
export function lstart(ms) {
  const [weekday, day, month, year, time] = new Date(ms).toUTCString().replace(',', '').split(' ');
  return `${weekday} ${month} ${String(Number(day)).padStart(2)} ${time} ${year}`;
}

const rowsOf = ({ table }) => [...table.values()];
const cpuOf = ({ table }, pids) => pids.reduce((sum, pid) => sum + (table.get(pid)?.cpu ?? 0), 0);
const holdersOf = ({ table }, pids, files) =>
  pids.filter((pid) => table.get(pid)?.files?.some((file) => files.includes(file)));

const folderOf =
  ({ table }) =>
  async (pid) =>
    table.get(pid)?.cwd;

const linux = {
  startStamp: (ms) => String(Math.round(ms / 10)),
  isHeard: () => true,
  processes: (machine) => ({
    domain: { platform: 'linux' },
    list: async () => rowsOf(machine),
    cpuPercent: async (pids) => cpuOf(machine, pids),
    stat: (pid) =>
      machine.table.has(pid) && { startTicks: linux.startStamp(machine.table.get(pid).startedAt) },
    holders: async (pids, files) => holdersOf(machine, pids, files),
    folder: folderOf(machine),
  }),
};

const darwin = {
  startStamp: lstart,
  isHeard: (file) => !isHeldOpen(file),
  // The real reader, on a `ps` and an `lsof` that answer from the table.
  processes(machine) {
    async function run(program, args) {
      const pids = args[args.indexOf('-p') + 1].split(',').map(Number);
      const rows = rowsOf(machine).filter(({ pid }) => pids.includes(pid));
      const lines = program.endsWith('lsof')
        ? holdersOf(machine, pids, args)
        : rows.map(({ pid, startedAt }) =>
            args.includes('lstart=') ? `${lstart(startedAt)}    ` : ` ${pid} S+`,
          );
      return {
        ok: lines.length > 0,
        stdout: lines.join('\n'),
        stderr: lines.length > 0 ? '' : 'it exited with 1',
      };
    }
    return {
      ...macProcesses(machine.clock, run),
      list: async () =>
        rowsOf(machine).map((row) => ({ ...row, startedAt: row.startedAt - (row.startedAt % 1000) })),
      cpuPercent: async (pids) => cpuOf(machine, pids),
      folder: folderOf(machine),
    };
  },
};

const win32 = {
  startStamp: fileTime,
  isHeard: (file) => !isHeldOpen(file),
  isFrozen: isHeldOpen,
  // One folder, as a terminal, an editor and a person spell it.
  folders: ['C:\\Users\\Dev\\src\\Shop', 'c:\\Users\\Dev\\src\\Shop', 'C:\\users\\dev\\SRC\\shop'],
  processes: (machine) => ({
    domain: { platform: 'win32' },
    list: async () =>
      rowsOf(machine).map((row) => ({
        ...row,
        name: `${row.name.replace(/^./, (first) => first.toUpperCase())}.exe`,
        command: row.command?.replace(
          /^\/\S+/,
          (program) => `C:\\Program Files${program.replaceAll('/', '\\')}.EXE`,
        ),
      })),
    cpuPercent: async (pids) => cpuOf(machine, pids),
    stat: (pid) => machine.table.has(pid) && { startTicks: fileTime(machine.table.get(pid).startedAt) },
    folder: folderOf(machine),
  }),
};

export const PROFILES = { linux, darwin, win32 };

export function becomeSystem(machine, platform) {
  const source = PROFILES[platform].processes(machine);
  machine.system.places.platform = platform;
  machine.system.processes = processesOf(source, machine.clock, (pid) => machine.table.has(pid));
}

/** A recorded line, as the CLI would have written it there. */
export function translate(line, platform, machine) {
  const { startStamp, folders } = PROFILES[platform];
  let { path, text, cwd, row } = line;
  if (text?.includes('"procStart"')) {
    const state = JSON.parse(text);
    const startedAt = machine.table.get(state.pid)?.startedAt;
    text = JSON.stringify({ ...state, procStart: startedAt && startStamp(startedAt), pidDomain: platform });
  }
  if (folders) {
    const spelling = JSON.stringify(folders[line.t % folders.length]).slice(1, -1);
    text = text?.replaceAll(`"cwd":"${FOLDER}`, () => `"cwd":"${spelling}`);
    text = text?.replaceAll(` directory=${FOLDER}`, () => ` directory="${spelling}"`);
    if (text === FOLDER) text = folders[1];
    cwd = cwd?.replace(FOLDER, () => folders[0]);
    row &&= row.directory ? { ...row, directory: folders[2] } : row;
    path = path?.replace(FOLDER.replaceAll('/', '-'), folders[0].replace(/\W/g, '-'));
  }
  return { ...line, path, text, cwd, row };
}
