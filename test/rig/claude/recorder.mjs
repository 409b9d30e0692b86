// Polls ~/.claude, the hook spool and /proc, and keeps what changed as timed events.
import fs from 'node:fs';
import { HOME, SPOOL } from './constants.mjs';

// Changes here say nothing about session state, and some are large or secret.
const IGNORED =
  /^\.claude\/(\.credentials|backups|cache|daemon|plugins|shell-snapshots|statsig|telemetry)|\.(key|lock)$|\.tmp(\.|$)/;

function attempt(read) {
  try {
    return read();
  } catch {
    return undefined; // It went away between two calls.
  }
}

function* walk(dir) {
  for (const entry of attempt(() => fs.readdirSync(`${HOME}/${dir}`, { withFileTypes: true })) ?? []) {
    const path = `${dir}/${entry.name}`;
    if (IGNORED.test(path)) continue;
    if (entry.isDirectory()) yield* walk(path);
    else if (entry.isFile()) yield path;
  }
}

function readProcess(pid) {
  const [, name, state, ppid] = fs
    .readFileSync(`/proc/${pid}/stat`, 'utf8')
    .match(/^\d+ \((.*)\) (\S) (\d+)/s);
  if (state === 'Z') return undefined;
  const cmd = fs.readFileSync(`/proc/${pid}/cmdline`, 'utf8').replaceAll('\0', ' ').trim();
  return { pid, ppid: Number(ppid), name, cmd, cwd: fs.readlinkSync(`/proc/${pid}/cwd`) };
}

export function startRecorder() {
  const started = Date.now();
  const events = [];
  const files = new Map();
  const processes = new Map();
  const shells = new Set();
  const now = () => Date.now() - started;
  const writtenAt = (stat) => Math.max(0, Math.min(now(), Math.round(stat.ctimeMs - started)));

  function add(event, t = now()) {
    events.push({ t, ...event });
    return events.at(-1);
  }

  function pollFiles() {
    const present = new Set(walk('.claude'));
    for (const path of present) {
      const stat = attempt(() => fs.statSync(`${HOME}/${path}`));
      const old = files.get(path);
      const stamp = stat && `${stat.ino}:${stat.size}:${stat.mtimeMs}`;
      if (!stat || old?.stamp === stamp) continue;
      const text = attempt(() => fs.readFileSync(`${HOME}/${path}`, 'utf8'));
      if (text === undefined) continue;
      files.set(path, { stamp, text });
      if (text === old?.text) continue;
      const grew = path.includes('.jsonl') && text !== '' && text.startsWith(old?.text ?? '');
      add(
        grew
          ? { kind: 'append', path, text: text.slice(old?.text.length ?? 0) }
          : { kind: 'write', path, text },
        writtenAt(stat),
      );
    }
    for (const path of files.keys()) {
      if (!present.has(path) && files.delete(path)) add({ kind: 'remove', path });
    }
  }

  function pollHooks() {
    for (const name of fs.readdirSync(`${SPOOL}/hooks`).filter((file) => file.endsWith('.hook'))) {
      const file = `${SPOOL}/hooks/${name}`;
      const [, ppid, json] = fs.readFileSync(file, 'utf8').match(/^(\d+)\n(.*)$/s);
      const payload = attempt(() => JSON.parse(json));
      if (payload)
        add(
          { kind: 'hook', event: payload.hook_event_name, ppid: Number(ppid), payload },
          writtenAt(fs.statSync(file)),
        );
      fs.unlinkSync(file);
    }
  }

  // A process is reported once it looks the same in two polls, which skips the instant between fork and exec.
  function pollProcesses() {
    const pids = fs
      .readdirSync('/proc')
      .map(Number)
      .filter(Boolean)
      .sort((a, b) => a - b);
    const alive = new Map(
      pids.map((pid) => [pid, attempt(() => readProcess(pid))]).filter(([, info]) => info),
    );
    for (const [pid, info] of alive) {
      const known = processes.get(pid);
      if (known?.reported || info.cmd.includes(SPOOL)) continue;
      if (!known && !shells.has(info.ppid) && !processes.get(info.ppid)?.reported) continue;
      const entry = { cmd: info.cmd, since: known?.since ?? now(), reported: known?.cmd === info.cmd };
      processes.set(pid, entry);
      if (entry.reported)
        add({ kind: 'spawn', ...info }, Math.max(entry.since, processes.get(info.ppid)?.since ?? 0));
    }
    for (const [pid, { reported }] of processes) {
      if (!alive.has(pid) && processes.delete(pid) && reported) add({ kind: 'exit', pid });
    }
  }

  const timers = [setInterval(pollFiles, 20), setInterval(pollHooks, 20), setInterval(pollProcesses, 50)];
  return {
    add,
    now,
    watchShell: (pid) => shells.add(pid),
    cliUnder: (shell) => events.findLast((e) => e.kind === 'spawn' && e.ppid === shell)?.pid,
    sessionOf: (pid) =>
      events.findLast((e) => e.event === 'SessionStart' && e.ppid === pid)?.payload.session_id,
    stop() {
      timers.forEach(clearInterval);
      return { startedAt: new Date(started).toISOString(), events: events.sort((a, b) => a.t - b.t) };
    },
  };
}
