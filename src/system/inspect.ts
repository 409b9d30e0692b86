import { procEnvironment, procLink } from './procfs';
import type { Run } from './run';

/** Facts about one process that the table lacks. Windows gives none of them. */
export interface Inspector {
  /** Only the variables that are asked for: the rest hold secrets. */
  environment(pid: number, names: readonly string[]): Promise<Partial<Record<string, string>>>;
  tty(pid: number): Promise<string | undefined>;
  folder(pid: number): Promise<string | undefined>;
}

function pick(entries: readonly string[], names: readonly string[]): Partial<Record<string, string>> {
  const pairs = entries.map(
    (entry) => [entry.slice(0, entry.indexOf('=')), entry.slice(entry.indexOf('=') + 1)] as const,
  );
  return Object.fromEntries(pairs.filter(([name]) => names.includes(name)));
}

export function inspectorFor(platform: NodeJS.Platform, run: Run): Inspector {
  const mac = async (program: string, args: string[]): Promise<string> =>
    platform === 'darwin' ? (await run(program, args)).stdout.trim() : '';
  return {
    async environment(pid, names) {
      // `ps` joins them with spaces, so a value ends where the next name begins.
      const entries =
        procEnvironment(pid) ??
        (await mac('/bin/ps', ['eww', '-o', 'command=', '-p', String(pid)])).split(/ (?=\w+=)/);
      return pick(entries, names);
    },
    async tty(pid) {
      const device = ['fd/0', 'fd/1', 'fd/2']
        .map((fd) => procLink(pid, fd))
        .find((link) => /^\/dev\/(pts\/|tty)\d/.test(link ?? ''));
      const name = device ? '' : await mac('/bin/ps', ['-o', 'tty=', '-p', String(pid)]);
      return device ?? (name.startsWith('tty') ? `/dev/${name}` : undefined);
    },
    async folder(pid) {
      return (
        procLink(pid, 'cwd') ??
        /^n(.+)$/m.exec(await mac('/usr/sbin/lsof', ['-w', '-a', '-d', 'cwd', '-Fn', '-p', String(pid)]))?.[1]
      );
    },
  };
}
