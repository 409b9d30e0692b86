import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import net from 'node:net';
import path from 'node:path';
import { fingerprint } from '../../core/fingerprint';
import { codeOf, unlessMissing } from '../../system/files';
import type { Places } from '../../system/places';
import { ensurePrivateFolder, writePrivateFile } from '../../system/private-files';

/** Where the one owner listens, and how a process becomes that owner. */
export interface Endpoint {
  connect(): Promise<net.Socket | undefined>;
  /** `undefined` if another process owns it, or is claiming it at this moment. */
  claim(): Promise<net.Server | undefined>;
  /** What a client must say first. File permissions do that job on Unix. */
  key(): string;
}

/** A socket's address holds about 104 bytes, of which its name takes 14. */
const LONGEST_FOLDER = 86;

function dial(address: string): Promise<net.Socket | undefined> {
  return new Promise((resolve) => {
    const socket = net.connect({ path: address }, () => resolve(socket));
    socket.on('error', () => resolve(undefined));
  });
}

function listen(address: string): Promise<net.Server> {
  return new Promise((resolve, reject) => {
    const server = net.createServer((socket) => {
      socket.on('error', () => undefined);
      // Until the claim has succeeded, nobody serves.
      if (server.listenerCount('connection') === 1) socket.destroy();
    });
    server.once('error', reject).listen({ path: address }, () => resolve(server));
  });
}

/**
 * Each claimant listens on a socket of its own and then looks for others. Whoever finds one gives way,
 * so two can both fail and try again, but never both succeed. A killed owner's socket just refuses.
 */
function socketEndpoint({ data }: Places): Endpoint {
  const usual = path.join(data, 'control');
  const short = `/tmp/turnlight-${process.getuid?.() ?? 0}-${fingerprint(data).toString(16)}`;
  const folder = Buffer.byteLength(usual) <= LONGEST_FOLDER ? usual : short;
  const sockets = (): string[] => {
    const ours = unlessMissing(() => fs.statSync(folder))?.uid === process.getuid?.();
    const names = ours ? (unlessMissing(() => fs.readdirSync(folder)) ?? []) : [];
    return names.filter((name) => name.endsWith('.sock')).map((name) => path.join(folder, name));
  };
  async function firstAlive(addresses: string[]): Promise<net.Socket | undefined> {
    for (const address of addresses) {
      const socket = await dial(address);
      if (socket) return socket;
    }
    return undefined;
  }

  return {
    key: () => '',
    connect: () => firstAlive(sockets()),
    async claim() {
      ensurePrivateFolder(data);
      ensurePrivateFolder(folder);
      const own = path.join(folder, `${randomBytes(4).toString('hex')}.sock`);
      const server = await listen(own);
      unlessMissing(() => fs.chmodSync(own, 0o600));
      const others = sockets().filter((address) => address !== own);
      const rival = await firstAlive(others);
      rival?.destroy();
      if (rival || !fs.existsSync(own)) return void server.close();
      for (const stale of others) fs.rmSync(stale, { force: true });
      return server;
    },
  };
}

/** Windows lets one process hold a pipe's name, but lets any user open it: hence the key. */
function pipeEndpoint({ data }: Places): Endpoint {
  const address = `\\\\.\\pipe\\turnlight-${fingerprint(data.toLowerCase()).toString(16)}`;
  const keyFile = path.join(data, 'control.key');
  return {
    key: () => unlessMissing(() => fs.readFileSync(keyFile, 'utf8')) ?? '',
    connect: () => dial(address),
    async claim() {
      const server = await listen(address).catch((error: unknown) => {
        if (codeOf(error) !== 'EADDRINUSE' && codeOf(error) !== 'EACCES') throw error;
      });
      if (server && !this.key()) writePrivateFile(keyFile, randomBytes(24).toString('hex'));
      return server ?? undefined;
    },
  };
}

export function endpointFor(places: Places): Endpoint {
  return places.platform === 'win32' ? pipeEndpoint(places) : socketEndpoint(places);
}
