import fs from 'node:fs';
import path from 'node:path';
import { writeFileSync } from 'atomically';
import { unlessMissing } from './files';

export function ensurePrivateFolder(folder: string): void {
  fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
  const { mode, uid } = fs.statSync(folder);
  if (process.getuid && uid !== process.getuid()) throw new Error(`${folder} belongs to another user`);
  if (process.getuid && mode & 0o077) fs.chmodSync(folder, 0o700);
}

/** Whole or not at all, and for the owner's eyes only. */
export function writePrivateFile(file: string, content: string | Buffer): void {
  ensurePrivateFolder(path.dirname(file));
  writeFileSync(file, content, { mode: 0o600, timeout: 100 });
}

export function appendPrivateFile(file: string, text: string): void {
  fs.appendFileSync(file, text, { mode: 0o600 });
}

/** Clears away what writes that were killed halfway have left. Only for the one process that writes there. */
export function removeUnfinishedWrites(folder: string): void {
  for (const name of unlessMissing(() => fs.readdirSync(folder)) ?? [])
    if (/\.json\.tmp-\w+$/.test(name)) fs.rmSync(path.join(folder, name), { force: true });
}
