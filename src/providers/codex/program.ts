import type { Processes } from '../../system/processes';

/** The program that a Codex process runs. That needs no PATH, and on Windows no batch file, which takes no line break. */
export async function codexProgram(processes: Processes, pid: number | undefined): Promise<string> {
  const own = (await processes.list(200))?.find((info) => info.pid === pid)?.path;
  return own && /[\\/]codex(-(x86_64|aarch64)[\w-]*)?(\.exe)?$/i.test(own) ? own : 'codex';
}
