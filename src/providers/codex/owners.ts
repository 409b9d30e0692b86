import * as z from 'zod';
import type { Processes, ProcessInfo } from '../../system/processes';
import { parseJson } from '../parsing';

/** Short subcommands and helpers, which share the program's name and run no turns. */
const RUNS_NO_TURNS =
  / (app-server daemon|archive|unarchive|queue|login|logout|mcp |completion|features|sandbox|--version)/;

function isCodex({ name, command }: ProcessInfo): boolean {
  const program = /^codex(-(x86_64|aarch64)[\w-]*)?(\.exe)?$/i.test(name);
  return program && !command?.includes('codex-linux-sandbox');
}

export function mayRunTurns(process: ProcessInfo): boolean {
  const args = process.command?.replace(/^.*?codex\S*(?= |$)/, '') ?? '';
  return isCodex(process) && RUNS_NO_TURNS.exec(args)?.index !== 0;
}

export function daemonPidIn(text: string | undefined): number | undefined {
  return z.object({ pid: z.number() }).safeParse(parseJson(text)).data?.pid;
}

export interface Owner {
  process: ProcessInfo;
  shared: boolean;
}

/** Where open files cannot be seen. Once there has been a daemon, a terminal runs turns only if it was told to. */
function candidatesAmong(runners: ProcessInfo[], daemonPid: number | undefined): ProcessInfo[] {
  const daemonLives = runners.some(({ pid }) => pid === daemonPid);
  return runners.filter(({ pid, command }) => {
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
  const runners = (await processes.list(50))?.filter(
    (process) => process.pid === daemonPid || mayRunTurns(process),
  );
  if (!runners) return undefined;
  if (runners.length === 0) return null;
  const holders =
    onDaemon && daemonPid
      ? [daemonPid]
      : await processes.holders(
          runners.map(({ pid }) => pid),
          files,
        );
  const found = holders
    ? runners.filter(({ pid }) => holders.includes(pid))
    : candidatesAmong(runners, daemonPid);
  if (found.length === 0) return null;
  const process = holders || found.length === 1 ? found[0] : undefined;
  return (
    process && { process, shared: process.pid === daemonPid || / app-server/.test(process.command ?? '') }
  );
}
