import { fileChange, type Deed } from '../core/digest';

/** A unified diff's lines, without the header that names its file. */
export function hunksIn(diff: string): string[] {
  const lines = diff.replace(/(\r?\n)+$/, '').split(/\r?\n/);
  return lines.slice(
    Math.max(
      0,
      lines.findIndex((line) => line.startsWith('@@')),
    ),
  );
}

export function changeTo(path: string | undefined, hunks: readonly string[] | undefined): Deed[] {
  return path && hunks ? [{ type: 'changed', file: fileChange(path, hunks) }] : [];
}

export function pullRequestIn(command: string | undefined, output = ''): Deed[] {
  const url =
    command && /\bgh pr create\b/.test(command) && /https:\/\/[\w./-]+\/pull\/\d+/.exec(output)?.[0];
  return url ? [{ type: 'pull-request', url }] : [];
}
