// A throwaway home, and the processes that belong to it.
import { spawn } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

export const PROJECT = '/home/dev/src/shop';

const homes = new Set();
process.on('exit', () => homes.forEach((home) => home.remove()));

function end(child) {
  try {
    process.kill(-child.pid, 'SIGKILL');
  } catch {
    // It has ended already.
  }
}

export function createHome() {
  const root = fs.mkdtempSync(path.join(os.tmpdir(), 'turnlight-case-'));
  const children = new Set();
  const place = (file) => (
    fs.mkdirSync(path.dirname(path.join(root, file)), { recursive: true }),
    path.join(root, file)
  );
  for (const folder of ['.claude/sessions', '.claude/projects', '.codex/sessions'])
    fs.mkdirSync(place(folder));

  const home = {
    root,
    write: (file, content) =>
      fs.writeFileSync(place(file), content.constructor === Object ? JSON.stringify(content) : content),
    append: (file, record) => fs.appendFileSync(place(file), `${JSON.stringify(record)}\n`),
    read: (file) => fs.readFileSync(place(file)),
    date: (file, time) => fs.utimesSync(place(file), time / 1000, time / 1000),
    delete: (file) => fs.rmSync(place(file)),
    /** Takes charge of a child that leads its own process group. */
    own(child) {
      children.add(child);
      return child;
    },
    /** A shell under the CLI's name, which holds `files` open and runs what it is given. */
    standIn(name, files = []) {
      const binary = place(`bin/${name}`);
      if (!fs.existsSync(binary)) fs.copyFileSync('/bin/sh', binary);
      const held = files.map((file) => fs.openSync(place(file), 'a'));
      const child = home.own(
        spawn(binary, [], {
          argv0: name,
          cwd: root,
          env: { PATH: process.env.PATH },
          detached: true,
          stdio: ['pipe', 'ignore', 'ignore', ...held],
        }),
      );
      held.forEach((descriptor) => fs.closeSync(descriptor));
      return {
        pid: child.pid,
        procStart: fs.readFileSync(`/proc/${child.pid}/stat`, 'utf8').split(') ')[1].split(' ')[19],
        run: (command) => child.stdin.write(`/bin/bash -c '${command}' &\n`),
        end: () => children.delete(child) && end(child),
      };
    },
    remove() {
      homes.delete(home);
      children.forEach(end);
      fs.rmSync(root, { recursive: true, force: true, maxRetries: 5 });
    },
  };
  homes.add(home);
  return home;
}
