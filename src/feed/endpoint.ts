import fs from 'node:fs';
import net from 'node:net';
import path from 'node:path';
import { fingerprint } from '../core/fingerprint';
import { unlessFailing, unlessMissing } from '../system/files';
import { ownAsUser } from '../system/os/windows';
import { expandHome, type Places } from '../system/places';
import { ensurePrivateFolder, unwritable, writePrivateFile } from '../system/private-files';
import { randomId } from '../system/random-id';

/** A socket's address holds about 104 bytes, of which its name takes 14. */
const LONGEST_FOLDER = 86;
/** Marks the owners that notice being evicted. Those of protocol 1 would write on, so they never are. */
const EVICTABLE = 'v';

/** The right to write the store. */
export interface Claim {
  /** False for good once it has been evicted, or its folder deleted. */
  isHeld(): boolean;
  /** Until this is called, clients are turned away. */
  accept(listener: (socket: net.Socket) => void): void;
  release(): void;
}

function dial(address: string): Promise<net.Socket | undefined> {
  return new Promise((resolve) => {
    const socket = net.connect({ path: address }, () => resolve(socket));
    socket.on('error', () => resolve(undefined));
  });
}

function listen(address: string, listener: (socket: net.Socket) => void): Promise<net.Server> {
  return new Promise((resolve, reject) => {
    const server = net.createServer(listener);
    server.once('error', reject).listen({ path: address }, () => resolve(server));
  });
}

/**
 * Where the one owner listens, and how a process becomes that owner. Each claimant has an entry in one folder: its
 * socket, or on Windows an empty file that stands for its pipe. Removing an entry evicts its owner.
 */
export class Endpoint {
  private readonly folder: string;
  private readonly keyFile: string;
  /** On Windows: the pipe of protocol 1, and the start of every other's name. */
  private readonly pipe?: string;

  constructor(private readonly places: Places) {
    const { data, platform } = places;
    const usual = path.join(data, 'control');
    const fits = platform === 'win32' || Buffer.byteLength(usual) <= LONGEST_FOLDER;
    this.folder = fits
      ? usual
      : `/tmp/turnlight-${process.getuid?.() ?? 0}-${fingerprint(data).toString(16)}`;
    this.keyFile = path.join(data, 'control.key');
    if (platform === 'win32')
      this.pipe = `\\\\.\\pipe\\turnlight-${fingerprint(data.toLowerCase()).toString(16)}`;
  }

  /** What a client must say first, as Windows lets any user open a pipe. File permissions do that job on Unix. */
  key(): string {
    return (this.pipe && unlessMissing(() => fs.readFileSync(this.keyFile, 'utf8'))) ?? '';
  }

  async connect(): Promise<{ socket: net.Socket; evict: () => void } | undefined> {
    for (const name of [...this.entries(), ...(this.pipe ? [''] : [])]) {
      const socket = await dial(this.addressOf(name));
      if (socket) return { socket, evict: () => name.startsWith(EVICTABLE) && this.remove(name) };
    }
    return undefined;
  }

  /**
   * Listens, and then looks for others. Whoever finds one gives way, so two can both fail and try again, but never
   * both succeed. A killed owner's address just refuses.
   */
  async claim(): Promise<Claim | undefined> {
    if (this.pipe) unlessFailing(ownAsUser);
    for (const folder of [this.places.data, this.folder]) ensurePrivateFolder(folder);
    const own = `${EVICTABLE}${randomId(4).slice(1)}.sock`;
    const entry = path.join(this.folder, own);
    let listener = (socket: net.Socket): unknown => socket.destroy();
    const servers: net.Server[] = [];
    const release = (): void => {
      for (const server of servers) server.close();
      unlessFailing(() => this.remove(own));
    };
    try {
      servers.push(await listen(this.addressOf(own), (socket) => listener(socket)));
      if (this.pipe) fs.writeFileSync(entry, '');
    } catch (error) {
      release();
      throw unwritable(this.places.data, error);
    }
    unlessMissing(() => fs.chmodSync(entry, 0o600));
    const others = this.entries().filter((name) => name !== own);
    const rivals = (await Promise.all(others.map((name) => dial(this.addressOf(name))))).filter(Boolean);
    for (const rival of rivals) rival?.destroy();
    if (rivals.length > 0 || !fs.existsSync(entry)) {
      release();
      return undefined;
    }
    for (const stale of others) this.remove(stale);
    if (this.pipe) {
      if (!this.key()) writePrivateFile(this.keyFile, randomId(24));
      // So that a client of protocol 1 finds us, and does not claim the store too. An evicted owner may still hold it.
      servers.push(
        ...(await listen(this.pipe, (socket) => listener(socket)).then(
          (server) => [server],
          () => [],
        )),
      );
    }
    let held = true;
    return { isHeld: () => (held &&= fs.existsSync(entry)), accept: (given) => (listener = given), release };
  }

  private addressOf(name: string): string {
    return this.pipe ? this.pipe + name : path.join(this.folder, name);
  }

  private entries(): string[] {
    const ours = this.pipe ?? unlessMissing(() => fs.statSync(this.folder))?.uid === process.getuid?.();
    const names = ours ? unlessMissing(() => fs.readdirSync(this.folder)) : undefined;
    return names?.filter((name) => name.endsWith('.sock')) ?? [];
  }

  private remove(name: string): void {
    fs.rmSync(path.join(this.folder, name), { force: true });
  }
}

/** The owner was started elsewhere, and may not have the variables that this process has. */
export function rootsNamed(variables: readonly string[], { env, home }: Places): Record<string, string> {
  return Object.fromEntries(
    variables.flatMap((name) => (env[name] ? [[name, expandHome(env[name], home)]] : [])),
  );
}
