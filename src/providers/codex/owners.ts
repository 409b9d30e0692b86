import * as z from 'zod';
import type { ProcessInfo, Processes } from '../../system/processes';
import { parseJson } from '../parsing';

/** Short subcommands and helpers, which share the program's name and run no turns. */
const NOT_A_HOST =
  / (app-server daemon|archive|unarchive|queue|login|logout|mcp |completion|features|sandbox|--version)/;

export function isCodex({ name, command }: ProcessInfo): boolean {
  const program = /^codex(-(x86_64|aarch64)[\w-]*)?(\.exe)?$/i.test(name);
  return program && !command?.includes('codex-linux-sandbox');
}

export function mayRunTurns(process: ProcessInfo): boolean {
  const args = process.command?.replace(/^.*?codex\S*(?= |$)/, '') ?? '';
  return isCodex(process) && NOT_A_HOST.exec(args)?.index !== 0;
}

export function daemonPidIn(text: string | undefined): number | undefined {
  return z.object({ pid: z.number() }).safeParse(parseJson(text)).data?.pid;
}

export interface Owner {
  process: ProcessInfo;
  shared: boolean;
}

/** Where open files cannot be seen. Once there has been a daemon, a terminal runs turns only if it was told to. */
function candidatesAmong(hosts: ProcessInfo[], daemonPid: number | undefined): ProcessInfo[] {
  const daemonLives = hosts.some(({ pid }) => pid === daemonPid);
  return hosts.filter(({ pid, command }) => {
    if (daemonPid === undefined || pid === daemonPid) return true;
    return command === undefined ? !daemonLives : / (--no-daemon|exec|e|app-server)( |$)/.test(command);
  });
}

/** The process that writes a thread's files: `null` if none does, `undefined` if we cannot tell. */
export async function findOwner(
  processes: Processes,
  files: string[],
  daemonPid: number | undefined,
  onDaemon: boolean,
): Promise<Owner | null | undefined> {
  const hosts = (await processes.list(50))?.filter(
    (process) => process.pid === daemonPid || mayRunTurns(process),
  );
  if (!hosts) return undefined;
  if (hosts.length === 0) return null;
  const holders =
    onDaemon && daemonPid
      ? [daemonPid]
      : await processes.holders(
          hosts.map(({ pid }) => pid),
          files,
        );
  const found = holders
    ? hosts.filter(({ pid }) => holders.includes(pid))
    : candidatesAmong(hosts, daemonPid);
  if (found.length === 0) return null;
  const process = holders || found.length === 1 ? found[0] : undefined;
  return (
    process && { process, shared: process.pid === daemonPid || / app-server/.test(process.command ?? '') }
  );
}
