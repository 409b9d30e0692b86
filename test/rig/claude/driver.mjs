// Scenario steps, and the player that performs them in tmux the way a user would.
import { execFile } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { PROJECT, SPOOL } from './constants.mjs';

/** Switch to (and if need be open) a terminal. */
export const terminal = (name) => ({ op: 'terminal', name });
/** Run a shell command line; {session} stands for the id at the latest checkpoint. */
export const shell = (line) => ({ op: 'shell', line });
export const say = (words) => ({ op: 'say', words });
export const press = (...keys) => ({ op: 'press', keys });
export const see = (pattern, timeoutMs) => ({ op: 'see', pattern, timeoutMs });
export const wait = (ms) => ({ op: 'wait', ms });
export const kill = (signal = 'SIGKILL') => ({ op: 'kill', signal });
/** Checkpoint: every pattern has to match the screen, without a break, for 1.5 s. */
export const truth = (state, pattern, note, extra) => ({ op: 'truth', state, pattern, note, extra });

export async function play(steps, { env, model, recorder, holdMs, onScreen, onTruth }) {
  const tmux = async (...args) =>
    (await promisify(execFile)('tmux', ['-u', '-S', `${SPOOL}/tmux`, '-f', '/dev/null', ...args], { env }))
      .stdout;
  const shellPids = new Map();
  let current;
  let session;
  const cliPid = () => recorder.cliUnder(shellPids.get(current));
  const screen = async () => (await tmux('capture-pane', '-p', '-t', `=${current}:`)).trimEnd();
  const keys = (...args) => tmux('send-keys', '-t', `=${current}:`, ...args);

  async function until(pattern, steadyMs, timeoutMs = 45000) {
    const deadline = Date.now() + timeoutMs;
    let since;
    for (;;) {
      const text = await screen();
      since = [pattern].flat().every((p) => p.test(text)) ? (since ?? Date.now()) : undefined;
      if (since && Date.now() - since >= steadyMs) return text;
      if (Date.now() > deadline) {
        onScreen('timeout', text);
        throw new Error(`the screen never showed ${pattern}:\n${text.replace(/\n{2,}/g, '\n')}`);
      }
      await sleep(150);
    }
  }

  const ops = {
    async terminal({ name }) {
      current = name;
      if (shellPids.has(name)) return;
      const pid = await tmux(
        'new-session',
        '-d',
        '-P',
        '-F',
        '#{pane_pid}',
        '-s',
        name,
        '-x',
        '110',
        '-y',
        '50',
        '-c',
        PROJECT,
        'env',
        `PATH=${env.PATH}`,
        'PS1=shell> ',
        'bash',
        '--norc',
      );
      shellPids.set(name, Number(pid));
      recorder.watchShell(Number(pid));
      await until(/shell>/, 0);
    },
    async shell({ line }) {
      await keys('C-l');
      await ops.say({ words: line.replaceAll('{session}', session) });
    },
    async say({ words }) {
      await keys('-l', words);
      await sleep(500); // Enter sent at once would be taken as part of a paste.
      await keys('Enter');
    },
    async press(step) {
      for (const key of step.keys) {
        await keys(key);
        await sleep(250);
      }
    },
    see: async ({ pattern, timeoutMs }) => onScreen(`see ${pattern}`, await until(pattern, 0, timeoutMs)),
    wait: ({ ms }) => sleep(ms),
    kill: ({ signal }) => process.kill(cliPid(), signal),
    async truth({ state, pattern, note, extra }) {
      onScreen(`${state}: ${note}`, await until(pattern, 1500));
      // Only the id comes from the CLI (its SessionStart hook, else its API request); the state never does.
      session = recorder.sessionOf(cliPid()) ?? model.lastSession;
      onTruth({ session, state, note, ...extra });
      await sleep(holdMs);
    },
  };

  for (const step of [terminal('a'), ...steps.flat(Infinity)]) await ops[step.op](step);
}
