import fs from 'node:fs';
import path from 'node:path';
import { writeFileSync } from 'atomically';
import { unlessMissing } from '../../system/files';
import { readTextFile } from '../../system/json-file';
import { writePrivateFile } from '../../system/private-files';
import { withHooks, type Registration } from './registration';
import { withBridge, type Bridge } from './status-line';

/** All of ours that the file should hold. A bridge comes only with hooks. */
export interface Wanted {
  hooks: readonly Registration[];
  bridge?: Bridge;
}

function withOurs(text: string, { hooks, bridge }: Wanted): string {
  return withHooks(bridge ? withBridge(text, bridge) : text, hooks);
}

/** One CLI's settings file. Beside each backup lies a copy of what we wrote, which tells whether anyone has edited since. */
export class HookFile {
  private readonly current: string | undefined;
  readonly backup: string;
  private readonly written: string;

  constructor(
    readonly file: string,
    backups: string,
    label: string,
  ) {
    this.current = readTextFile(file);
    this.backup = path.join(backups, `${label}.original.json`);
    this.written = path.join(backups, `${label}.installed.json`);
  }

  get text(): string {
    return this.current ?? '';
  }

  /** The bytes that the file should have. `undefined`: it should not exist. */
  plan(wanted: Wanted): Buffer | undefined {
    const edited = Buffer.from(withOurs(this.text, wanted));
    if (wanted.hooks.length > 0) return edited;
    if (this.isAsWeLeftIt()) return unlessMissing(() => fs.readFileSync(this.backup));
    return this.current === undefined ? undefined : edited;
  }

  apply(wanted: Wanted): void {
    const bytes = this.plan(wanted);
    if (!this.isAsWeLeftIt()) this.saveOriginal(wanted);
    if (bytes) this.write(bytes);
    else if (unlessMissing(() => fs.lstatSync(this.file))?.isSymbolicLink()) this.write(Buffer.from('{}\n'));
    else fs.rmSync(this.file, { force: true });

    if (bytes && wanted.hooks.length > 0) writePrivateFile(this.written, bytes);
    else fs.rmSync(this.written, { force: true });
  }

  private isAsWeLeftIt(): boolean {
    const written = unlessMissing(() => fs.readFileSync(this.written));
    return written !== undefined && this.current !== undefined && written.equals(fs.readFileSync(this.file));
  }

  private saveOriginal({ bridge }: Wanted): void {
    if (this.current === undefined) return fs.rmSync(this.backup, { force: true });
    const theirs = withOurs(this.text, { hooks: [], bridge: bridge && { key: bridge.key } });
    writePrivateFile(this.backup, theirs === this.text ? fs.readFileSync(this.file) : theirs);
  }

  /** Through a link, and with the mode that the file has. */
  private write(bytes: Buffer): void {
    const target = unlessMissing(() => fs.realpathSync(this.file));
    if (!target) return fs.writeFileSync(this.file, bytes, { mode: 0o600 });
    fs.accessSync(target, fs.constants.W_OK);
    if (readTextFile(target) !== this.text)
      throw new Error('it changed while it was being edited; try again');
    writeFileSync(target, bytes);
  }
}
