import fs from 'node:fs';
import path from 'node:path';
import { writeFileSync } from 'atomically';
import { unlessMissing } from '../../system/files';
import { readTextFile } from '../../system/json-file';
import { writePrivateFile } from '../../system/private-files';
import { ourHooks, withHooks, type Registration } from './registration';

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
  plan(wanted: readonly Registration[]): Buffer | undefined {
    const edited = Buffer.from(withHooks(this.text, wanted));
    if (wanted.length > 0) return edited;
    if (this.isAsWeLeftIt()) return unlessMissing(() => fs.readFileSync(this.backup));
    return this.current === undefined ? undefined : edited;
  }

  apply(wanted: readonly Registration[]): void {
    const bytes = this.plan(wanted);
    if (!this.isAsWeLeftIt()) this.saveOriginal();
    if (bytes) this.write(bytes);
    else if (unlessMissing(() => fs.lstatSync(this.file))?.isSymbolicLink()) this.write(Buffer.from('{}\n'));
    else fs.rmSync(this.file, { force: true });

    if (bytes && wanted.length > 0) writePrivateFile(this.written, bytes);
    else fs.rmSync(this.written, { force: true });
  }

  private isAsWeLeftIt(): boolean {
    const written = unlessMissing(() => fs.readFileSync(this.written));
    return written !== undefined && this.current !== undefined && written.equals(fs.readFileSync(this.file));
  }

  private saveOriginal(): void {
    if (this.current === undefined) return fs.rmSync(this.backup, { force: true });
    const untouched = ourHooks(this.text).length === 0;
    writePrivateFile(this.backup, untouched ? fs.readFileSync(this.file) : withHooks(this.text, []));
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
