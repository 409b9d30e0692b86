import path from 'node:path';
import * as z from 'zod';
import type { Files } from '../../system/files';
import type { System } from '../../system/system';
import type { Route } from '../../system/web-socket';
import { parseJson } from '../parsing';
import { codexProgram } from './program';

const SOCKET = path.join('app-server-control', 'app-server-control.sock');

export interface DaemonAddress {
  /** Changes when another daemon starts. */
  identity: string;
  route(): Route | Promise<Route>;
}

/** It outlives the daemon. */
export function daemonPid(root: string, files: Files): number | undefined {
  const text = files.readText(path.join(root, 'app-server-daemon', 'daemon.pid'));
  return z.object({ pid: z.number() }).safeParse(parseJson(text)).data?.pid;
}

/** Node on Windows can neither dial nor stat such a socket, so Codex's own proxy carries the bytes. */
function throughProxy(root: string, { files, processes }: System): DaemonAddress | undefined {
  const socket = path.join(root, SOCKET);
  const folder = path.dirname(socket);
  if (!files.list(folder)?.some(({ name }) => name === path.basename(socket))) return undefined;
  const pid = daemonPid(root, files);
  // Each try starts a program, and a killed daemon leaves its socket behind.
  if (pid !== undefined && !processes.isAlive(pid)) return undefined;
  return {
    identity: `${pid ?? ''}:${files.stat(folder)?.modifiedAt ?? ''}`,
    route: async () => ({
      program: await codexProgram(processes, pid),
      args: ['app-server', 'proxy'],
      env: { CODEX_HOME: root },
    }),
  };
}

export function daemonAddress(root: string, system: System): DaemonAddress | undefined {
  const { files, places } = system;
  if (places.platform === 'win32') return throughProxy(root, system);
  const socket = path.join(root, SOCKET);
  const info = files.stat(socket);
  return (
    info && {
      identity: `${info.inode}:${info.modifiedAt}`,
      // The link's own path can be too long for a socket's address.
      route: () => ({ socket: files.realPath(socket) ?? socket }),
    }
  );
}
