import path from 'node:path';
import { jump } from '../../src/jump/jump';
import { Machine } from '../support/machine';

export const HOSTILE = `it's "a" $(touch pwned) \`id\` %PATH% & b; \\ \n-c`;
export const TTY = '/dev/ttys004';

/** A session inside a host, on a system whose programs answer from a table and are only noted. */
export function desk({
  platform = 'linux',
  host = {},
  env = {},
  ownEnv = {},
  answers = {},
  cwd = '/src/shop',
}) {
  const machine = new Machine();
  const { system } = machine;
  Object.assign(system.places, { platform, env: ownEnv });
  const hostPid = machine.spawn({ name: 'unknown', ...host });
  const pid = machine.spawn({ ppid: hostPid, env, tty: TTY });
  const calls = [];
  system.run = async (program, args) => {
    const call = [path.basename(program), ...args];
    calls.push(call);
    const answer = Object.entries(answers).find(([words]) => call.join(' ').includes(words))?.[1] ?? '';
    const result = typeof answer === 'function' ? answer(hostPid) : answer;
    return typeof result === 'string' ? { ok: true, stdout: result, stderr: '' } : { stdout: '', ...result };
  };
  system.launch = async (program, args) => calls.push([path.basename(program), ...args]) > 0;
  const resume = { argv: ['claude', '--resume', 'abc'], cwd, env: {}, safe: false };
  const go = (where?, options?) => jump({ pids: [pid], cwd, resume, ...where }, system, options);
  return { machine, pid, calls, go, resume };
}
