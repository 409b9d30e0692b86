// Runs a Node script in private network, mount and pid namespaces: loopback only, an empty
// environment, a throw-away /home/dev and /tmp. When the script ends, everything it started ends.
import { execFileSync, spawn } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

export const HOME = '/home/dev';
export const PROJECT = `${HOME}/src/shop`;
export const RIG_TMP = '/tmp/rig';
export const SYSTEM_PATH = '/usr/local/bin:/usr/bin:/bin:/usr/sbin:/sbin';
export const USER_ENV = { HOME, USER: 'dev', SHELL: '/bin/bash', LANG: 'C.UTF-8', TERM: 'xterm-256color' };

/** Outside: start `script` sealed, handing it `job` as its one argument. Resolves with its exit code. */
export function launch(script, job) {
  const asRoot = process.getuid() === 0 ? [] : ['--map-root-user'];
  const child = spawn(
    'unshare',
    [
      ...asRoot,
      '-n',
      '-m',
      '-p',
      '-f',
      '--mount-proc',
      '--kill-child',
      'env',
      '-i',
      `PATH=${SYSTEM_PATH}`,
      // A shell stays as pid 1 so that orphans are reaped, as on a real machine.
      'bash',
      '-c',
      '"$@"; exit $?',
      'init',
      process.execPath,
      script,
      JSON.stringify(job),
    ],
    { stdio: ['ignore', 'inherit', 'inherit'] },
  );
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => child.kill('SIGKILL'));
  return new Promise((resolve, reject) => child.on('error', reject).on('exit', (code) => resolve(code ?? 1)));
}

/** Inside: bring up loopback and replace /home and /tmp, leaving the paths in `keep` reachable. */
export function seal(keep) {
  if (process.ppid !== 1) throw new Error('not in the sandbox: start this through run.mjs');
  if (keep.some((p) => p === HOME || p.startsWith(`${HOME}/`)))
    throw new Error(`nothing the run needs may lie under ${HOME}`);
  execFileSync('ip', ['link', 'set', 'lo', 'up']);
  for (const dir of ['/home', '/tmp']) {
    const original = fs.openSync(dir, 'r');
    execFileSync('mount', ['-t', 'tmpfs', 'tmpfs', dir]);
    for (const name of new Set(keep.filter((p) => p.startsWith(`${dir}/`)).map((p) => p.split('/')[2]))) {
      const from = `/proc/${process.pid}/fd/${original}/${name}`;
      const to = path.join(dir, name);
      if (fs.statSync(from).isDirectory()) fs.mkdirSync(to);
      else fs.writeFileSync(to, '');
      execFileSync('mount', ['--no-canonicalize', '--rbind', from, to]);
    }
    fs.closeSync(original);
  }
  for (const dir of [PROJECT, RIG_TMP]) fs.mkdirSync(dir, { recursive: true });
}

/** Inside: make the project a git repository, with what is in it as the first commit. */
export function commitProject(env) {
  const script =
    'git init -qb main && git add . && git -c user.name=dev -c user.email=dev@example.com commit -qm start';
  execFileSync('sh', ['-c', script], { cwd: PROJECT, env });
}

/** What `read` returns, or nothing if it throws: files and processes vanish while being read. */
export function attempt(read) {
  try {
    return read();
  } catch {
    return undefined;
  }
}

export function listProcesses() {
  return fs
    .readdirSync('/proc')
    .filter((name) => /^\d+$/.test(name))
    .map((pid) =>
      attempt(() => {
        const [, name, state, ppid] = fs
          .readFileSync(`/proc/${pid}/stat`, 'utf8')
          .match(/\((.*)\) (\S) (\d+)/s);
        if (state === 'Z') return undefined;
        const cmd = fs.readFileSync(`/proc/${pid}/cmdline`, 'utf8').replace(/\0+$/, '').replaceAll('\0', ' ');
        return { pid: Number(pid), ppid: Number(ppid), name, cmd, cwd: fs.readlinkSync(`/proc/${pid}/cwd`) };
      }),
    )
    .filter((p) => p?.cmd);
}
