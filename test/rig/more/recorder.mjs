// Watches from outside: the files and database rows that the adapter names, the hook log, and the process table.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { HOME, RIG_TMP, attempt, listProcesses } from '../sandbox.mjs';
import { elide, elideCommand } from './scrub.mjs';

export const HOOK_LOG = `${RIG_TMP}/hooks.jsonl`;
/** A shell command that logs one hook call, whose payload is on stdin, and prints nothing. */
export const hookCommand = (event) =>
  `printf '{"at":%s,"event":"${event}","ppid":%s,"payload":%s}\\n' "$(date +%s%3N)" "$PPID" "$(cat)" >> ${HOOK_LOG}`;

export function startRecorder({ evidence }, start) {
  const events = [];
  const add = (kind, fields) => events.push({ t: Date.now() - start, kind, ...fields });
  const root = path.join(HOME, evidence.folder);
  const files = new Map();
  const rows = new Map();
  let processes = new Map();
  let previous = new Set();
  let written;

  function pollFiles() {
    const names = attempt(() => fs.readdirSync(root, { recursive: true }));
    if (!names) return;
    const present = names
      .filter((name) => evidence.files.test(name))
      .map((name) => path.join(evidence.folder, name));
    for (const file of files.keys()) {
      if (present.includes(file)) continue;
      files.delete(file);
      add('remove', { path: file });
    }
    for (const file of present)
      attempt(() => {
        const isLog = /\.(jsonl|log)$/.test(file);
        let text = fs.readFileSync(path.join(HOME, file), 'utf8');
        if (isLog) text = text.slice(0, text.lastIndexOf('\n') + 1); // whole lines only
        const old = files.get(file);
        if (text === old) return;
        files.set(file, text);
        if (isLog && text.startsWith(old ?? ''))
          add('append', { path: file, text: elide(text.slice(old?.length)) });
        else add('write', { path: file, text: elide(text) });
      });
  }

  function pollRows() {
    const database = path.join(root, evidence.database);
    const stamp = attempt(() => fs.statSync(`${database}-wal`).mtimeMs);
    if (stamp === written) return;
    written = stamp;
    for (const table of evidence.tables)
      attempt(() => {
        const found = execFileSync('sqlite3', ['-readonly', '-json', database, `select * from ${table}`], {
          stdio: 'pipe',
        });
        for (const row of JSON.parse(found)) {
          const look = JSON.stringify(row);
          if (rows.get(row.id) === look) continue;
          rows.set(row.id, look);
          add('row', { table, row: { ...row, data: row.data && elide(row.data) } });
        }
      });
  }

  function pollProcesses() {
    // A process counts once it looks the same twice: a fresh fork still wears its parent's name.
    const all = listProcesses().filter(
      (p) => p.pid > process.pid && p.ppid !== process.pid && !p.name.startsWith('tmux'),
    );
    const steady = new Map(all.map((p) => [JSON.stringify(p), p]).filter(([look]) => previous.has(look)));
    for (const { pid } of processes.values()) if (!all.some((p) => p.pid === pid)) add('exit', { pid });
    for (const [look, p] of steady)
      if (!processes.has(look)) add('spawn', { ...p, cmd: elideCommand(p.cmd) });
    processes = steady;
    previous = new Set(all.map((p) => JSON.stringify(p)));
  }

  const timers = [
    setInterval(pollFiles, 100),
    setInterval(pollProcesses, 200),
    evidence.database && setInterval(pollRows, 200),
  ];
  return {
    add,
    stop() {
      timers.forEach(clearInterval);
      for (const line of attempt(() => fs.readFileSync(HOOK_LOG, 'utf8').trim().split('\n')) ?? []) {
        const { at, ...hook } = JSON.parse(elide(line));
        events.push({ t: at - start, kind: 'hook', ...hook });
      }
      return events.sort((a, b) => a.t - b.t);
    },
  };
}
