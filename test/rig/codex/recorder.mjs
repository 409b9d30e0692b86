// Watches from outside: text files under ~/.codex, the hook log, and the process table.
import fs from 'node:fs';
import path from 'node:path';
import { HOME, RIG_TMP, attempt, listProcesses } from '../sandbox.mjs';

export const CODEX_HOME = `${HOME}/.codex`;
const SKIPPED =
  /^(packages|skills|plugins|cache|log|tmp|\.tmp|shell_snapshots|config\.toml|hooks\.json|installation_id|slash_command_usage.*|\.tmp\w+)$|\.(sqlite.*|log|zst)$/;

function* walk(dir) {
  for (const entry of attempt(() => fs.readdirSync(dir, { withFileTypes: true })) ?? []) {
    if (SKIPPED.test(entry.name)) continue;
    if (entry.isDirectory()) yield* walk(path.join(dir, entry.name));
    else if (entry.isFile()) yield path.join(dir, entry.name);
  }
}

/** Starts polling. `stop()` returns every event, each stamped with its wall-clock time `at`. */
export function startRecorder() {
  const events = [];
  const add = (kind, fields) => events.push({ at: Date.now(), kind, ...fields });
  const files = new Map();
  const reported = new Map();
  let previous = new Map();

  function pollFiles() {
    const present = new Set(walk(CODEX_HOME));
    for (const file of files.keys()) {
      if (!present.has(file)) {
        files.delete(file);
        add('remove', { path: path.relative(HOME, file) });
      }
    }
    for (const file of present)
      attempt(() => {
        const { size, mtimeMs, ino } = fs.statSync(file);
        const stamp = `${ino}:${size}:${mtimeMs}`;
        const before = files.get(file);
        if (before?.stamp === stamp) return;
        const isLog = file.endsWith('.jsonl');
        let text = fs.readFileSync(file, 'utf8');
        if (isLog) text = text.slice(0, text.lastIndexOf('\n') + 1); // whole lines only, so that they can be scrubbed
        files.set(file, { stamp, text });
        const old = before?.text ?? '';
        const where = path.relative(HOME, file);
        if (isLog && text.startsWith(old)) {
          if (text.length > old.length) add('append', { path: where, text: text.slice(old.length) });
        } else if (text !== before?.text) add('write', { path: where, text });
      });
  }

  function pollProcesses() {
    const all = new Map(listProcesses().map((p) => [p.pid, p]));
    const isHook = (p) => Boolean(p) && (p.cmd.includes('rig-hook') || isHook(all.get(p.ppid)));
    const isRig = (p) =>
      p.pid <= process.pid ||
      p.ppid === process.pid ||
      [p, all.get(p.ppid)].some((q) => q?.name.startsWith('tmux'));
    for (const pid of reported.keys()) {
      if (all.has(pid)) continue;
      reported.delete(pid);
      add('exit', { pid });
    }
    for (const p of all.values()) {
      // A process counts once it looks the same twice: a fresh fork still wears its parent's name.
      const look = JSON.stringify(p);
      if (
        isRig(p) ||
        isHook(p) ||
        look !== JSON.stringify(previous.get(p.pid)) ||
        look === reported.get(p.pid)
      )
        continue;
      if (p.cmd === all.get(p.ppid)?.cmd && p.name !== 'bwrap') continue;
      reported.set(p.pid, look);
      add('spawn', p);
    }
    previous = all;
  }

  const timers = [setInterval(pollFiles, 20), setInterval(pollProcesses, 60)];
  return {
    add,
    stop() {
      timers.forEach(clearInterval);
      const dir = `${RIG_TMP}/hooks`;
      for (const name of fs.readdirSync(dir)) {
        const { at, ...hook } =
          attempt(() => JSON.parse(fs.readFileSync(path.join(dir, name), 'utf8'))) ?? {};
        if (at) events.push({ at, kind: 'hook', ...hook });
      }
      return events.sort((a, b) => a.at - b.at);
    },
  };
}
