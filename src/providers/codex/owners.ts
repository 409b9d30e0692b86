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

/** Where open files cannot be seen, only an only candidate will do. */
function likeliest(hosts: ProcessInfo[], daemonPid: number | undefined): ProcessInfo | undefined {
  const alone = hosts.filter(({ command }) => / (--no-daemon|exec|e)( |$)/.test(command ?? ''));
  const daemon = hosts.find(({ pid }) => pid === daemonPid);
  const candidates = daemon ? [daemon, ...alone] : hosts;
  return candidates.length === 1 ? candidates[0] : undefined;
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
  if (holders?.length === 0) return null;
  const process = holders ? hosts.find(({ pid }) => holders.includes(pid)) : likeliest(hosts, daemonPid);
  return (
    process && { process, shared: process.pid === daemonPid || / app-server/.test(process.command ?? '') }
  );
}
