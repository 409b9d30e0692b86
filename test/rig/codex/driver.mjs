// Plays the user at a terminal (tmux). Each method of `steps` is a step that a scenario may use.
import { execFile } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { PROJECT, RIG_TMP, listProcesses } from '../sandbox.mjs';

const UUID = /[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}/g;
const HOLD_MS = 1500;

export function createDriver({ env, codexBin, onTruth, log }) {
  const exec = promisify(execFile);
  const tmux = async (...args) =>
    (await exec('tmux', ['-u', '-f', '/dev/null', '-S', `${RIG_TMP}/tmux`, ...args], { env })).stdout;
  const terminals = new Map(); // name -> id of the session it showed last
  const named = {};
  let current = 'a';

  /** The window title on the first line, then the visible text. The status line shows the session id. */
  async function screen() {
    const text = await tmux(
      'display',
      '-p',
      '-t',
      current,
      'title: #{pane_title}',
      ';',
      'capture-pane',
      '-p',
      '-t',
      current,
    );
    const id = text.match(UUID)?.at(-1);
    if (id) terminals.set(current, id);
    return text.replace(/^[ \u2800-\u28ff]*\n/gm, '');
  }

  async function see(patterns, holdMs = 0, timeoutMs = 60000) {
    const deadline = Date.now() + timeoutMs;
    for (let since; ; await sleep(200)) {
      const text = await screen();
      since = [patterns].flat().every((p) => p.test(text)) ? (since ?? Date.now()) : undefined;
      if (since && Date.now() - since >= holdMs) return text;
      if (Date.now() > deadline) throw new Error(`the screen never showed ${patterns}:\n${text}`);
    }
  }

  const steps = {
    /** Switch to another terminal. */
    use: (name) => {
      current = name;
    },
    /** Type a command at the shell prompt. `$name` stands for a session id kept by `remember`. */
    async shell(command) {
      if (!terminals.has(current)) {
        await tmux(
          'new-session',
          '-d',
          '-s',
          current,
          '-x',
          '150',
          '-y',
          '45',
          '-c',
          PROJECT,
          'PS1="shell> " exec bash --norc',
        );
        terminals.set(current, undefined);
      }
      const line = command
        .replace(/^codex\b/, `'${codexBin}'`)
        .replace(/\$(\w+)/g, (all, name) => named[name] ?? all);
      await tmux('send-keys', '-t', current, '-l', `clear; ${line}\n`);
    },
    /** Start the TUI, and trust the hooks if it asks. */
    async open(args = '') {
      await steps.shell(`codex ${args}`);
      await sleep(500);
      const prompt = new RegExp(`^  .* · ${UUID.source}`, 'm');
      if (/Hooks need review/.test(await see(new RegExp(`Hooks need review|${prompt.source}`, 'm'), 1000))) {
        await steps.key('Down', 'Enter');
        await see(prompt, 500);
      }
    },
    async type(text, submit = 'Enter') {
      await tmux('send-keys', '-t', current, '-l', text);
      await sleep(400); // or the TUI takes the Enter for part of a paste
      await steps.key(submit);
    },
    async key(...keys) {
      for (const key of keys) {
        await tmux('send-keys', '-t', current, key);
        await sleep(300);
      }
    },
    wait: (ms) => sleep(ms),
    see: (patterns) => see(patterns),
    remember: (name) => {
      named[name] = terminals.get(current);
    },
    /** Close the terminal window. */
    async hangup() {
      await tmux('kill-session', '-t', current);
    },
    /** kill -9 this terminal's native CLI process ('cli') or the shared background server ('daemon'). */
    async kill(which) {
      const all = listProcesses();
      const shell = Number(await tmux('display', '-p', '-t', current, '#{pane_pid}'));
      const wrapper = all.find((p) => p.ppid === shell)?.pid;
      const target = all.find(
        (p) =>
          p.name === 'codex' &&
          (which === 'daemon' ? p.cmd.includes('--managed-daemon') : [shell, wrapper].includes(p.ppid)),
      );
      process.kill(target.pid, 'SIGKILL');
    },
    /** A checkpoint, written once the screen has matched for 1.5 s (`null`: true by construction). */
    async truth(state, patterns, note, { of, ...extra } = {}) {
      log(patterns ? await see(patterns, HOLD_MS) : await sleep(HOLD_MS, ''));
      onTruth({ session: of ? named[of] : terminals.get(current), state, note, ...extra });
    },
    /** Print the screen when RIG_DEBUG is set. */
    look: async () => log(await screen()),
  };

  return async (list) => {
    for (const [name, ...args] of list) {
      log(`step ${name} ${args.slice(0, 2).join(' ')}`);
      await steps[name](...args);
    }
  };
}
