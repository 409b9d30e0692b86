// Plays the user at a terminal (tmux). Each method of `steps` is a step that a scenario may use.
import { execFile } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { PROJECT, RIG_TMP, listProcesses } from '../sandbox.mjs';

const HOLD_MS = 1500;
const TIMEOUT_MS = 120000; // on a busy machine these CLIs take most of a minute to start

export function createDriver({ cli, env, model, onTruth, log }) {
  const exec = promisify(execFile);
  const tmux = async (...args) =>
    (await exec('tmux', ['-u', '-f', '/dev/null', '-S', `${RIG_TMP}/tmux`, ...args], { env })).stdout;
  const terminals = { a: { name: 'a' } }; // each gains its `shell` pid, last `prompt` and `session` id
  let current = terminals.a;
  const keys = (...args) => tmux('send-keys', '-t', `=${current.name}:`, ...args);

  /** The window title on the first line, then the visible text. */
  async function screen() {
    const target = ['-p', '-t', `=${current.name}:`];
    return (await tmux('display', ...target, 'title: #{pane_title}', ';', 'capture-pane', ...target)).replace(
      /^ *\n/gm,
      '',
    );
  }

  /** The CLI's own processes in this terminal: its launcher, if any, and the real one. */
  function cliPids() {
    const all = listProcesses().filter((p) => new RegExp(`(^|/)${cli.name}( |$)`).test(p.cmd));
    const under = (parent) => all.filter((p) => p.ppid === parent).flatMap((p) => [p.pid, ...under(p.pid)]);
    return under(current.shell);
  }

  /** Only the id comes from the CLI; the state never does. */
  function sessionId(text) {
    try {
      return cli.session({ text, pids: cliPids(), headers: model.headersOf(current.prompt) });
    } catch (error) {
      if (error.code !== 'ENOENT') throw error; // its files are not there yet, or have just gone
    }
  }

  async function see(patterns, holdMs = 0, needsSession = false) {
    const deadline = Date.now() + TIMEOUT_MS;
    for (let since; ; await sleep(200)) {
      const text = await screen();
      if (needsSession) current.session = sessionId(text) ?? current.session;
      const shown = [patterns].flat().every((p) => p.test(text)) && (current.session || !needsSession);
      since = shown ? (since ?? Date.now()) : undefined;
      if (since && Date.now() - since >= holdMs) return text;
      if (Date.now() > deadline)
        throw new Error(`the screen never showed ${patterns} (session ${current.session}):\n${text}`);
    }
  }

  const steps = {
    /** Switch to another terminal. */
    use: (name) => {
      current = terminals[name] ??= { name };
    },
    /** Start the TUI. `{session}` stands for this terminal's session id. */
    async open(args = '') {
      current.shell ??= Number(
        await tmux(
          'new-session',
          '-d',
          '-P',
          '-F',
          '#{pane_pid}',
          '-s',
          current.name,
          '-x',
          '120',
          '-y',
          '50',
          '-c',
          PROJECT,
          'env',
          `PATH=${env.PATH}`,
          'PS1=shell> ',
          'bash',
          '--norc',
        ),
      );
      await keys('-l', `clear; ${cli.command} ${args.replace('{session}', current.session)}\n`);
      await sleep(500);
      await see(cli.screen.idle, 1000, !cli.sessionNeedsPrompt); // the prompt can show before the session exists
    },
    async type(text) {
      current.prompt = text;
      await keys('-l', text);
      await see(new RegExp(text));
      await sleep(500); // or the TUI takes the Enter for part of a paste
      await keys('Enter');
    },
    async key(...names) {
      for (const name of names) {
        await keys(name);
        await sleep(300);
      }
    },
    /** Esc. A TUI that is short of CPU can miss a press, so try again while it stays busy. */
    async interrupt() {
      for (let tries = 0; tries < 5; tries++) {
        await steps.key(...cli.keys.interrupt);
        for (const until = Date.now() + 4000; Date.now() < until; await sleep(200))
          if (!cli.screen.busy.test(await screen())) return;
      }
    },
    wait: (ms) => sleep(ms),
    see: (patterns) => see(patterns),
    /** Let a reply that stalls at a HOLD go on. */
    release: () => model.release(),
    /** kill -9 the CLI, and not the commands that it started. */
    kill: () => cliPids().forEach((pid) => process.kill(pid, 'SIGKILL')),
    /** A checkpoint, written once the screen has matched for 1.5 s. */
    async truth(state, patterns, note, extra) {
      log(await see(patterns, HOLD_MS, true));
      onTruth({ session: current.session, state, note, ...extra });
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
