import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { OpenCodeSample } from './opencode';

function appender(machine, relative) {
  const file = path.join(machine.home, relative);
  return (record) => {
    const now = new Date(machine.clock.now());
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.appendFileSync(file, `${JSON.stringify(record)}\n`);
    fs.utimesSync(file, now, now);
    fs.utimesSync(path.dirname(file), now, now);
  };
}

const timestampOf = ({ clock }) => new Date(clock.now()).toISOString();

/** Starts Gemini CLI's launcher and its child. */
export function launchGemini(machine, cwd = '/work/shop', args = '') {
  const command = `node /usr/local/bin/gemini ${args}`.trim();
  const pid = machine.spawn({ name: 'node', command, cwd });
  const child = machine.spawn({ name: 'node', command, cwd, ppid: pid });
  return { pid, child, kill: () => [pid, child].forEach((each) => machine.table.delete(each)) };
}

/** Writes a chat as Gemini CLI does. */
export class GeminiSample {
  id = randomUUID();

  constructor(
    public machine,
    { cwd = '/work/shop', root = '.gemini' } = {},
  ) {
    const project = `${root}/tmp/${path.basename(cwd)}`;
    machine.write(`${project}/.project_root`, cwd);
    this.append = appender(machine, `${project}/chats/session-2026-12-25T14-58-${this.id.slice(0, 8)}.jsonl`);
    this.append({ sessionId: this.id, startTime: timestampOf(machine), kind: 'main' });
  }

  message(type, content, fields = {}) {
    this.append({ id: randomUUID(), timestamp: timestampOf(this.machine), type, content, ...fields });
    return this;
  }

  prompt(text = 'Explain the cart') {
    return this.message('user', [{ text }]);
  }

  answer(text = 'It counts items.', fields = {}) {
    return this.message('gemini', text, { model: 'gemini-2.5-pro', ...fields });
  }

  /** `calls` are names with their arguments. */
  call(...calls) {
    const toolCalls = calls.map(([name, args]) => ({ id: randomUUID(), name, args, status: 'scheduled' }));
    return this.answer('', { toolCalls });
  }
}

/** Writes a session as Copilot CLI does. With `pid: null` it has no lock. */
export class CopilotSample {
  id = randomUUID();

  constructor(
    public machine,
    { pid = machine.spawn({ name: 'MainThread', command: 'copilot' }), root = '.copilot' } = {},
  ) {
    this.pid = pid;
    this.folder = `${root}/session-state/${this.id}`;
    const now = new Date(machine.clock.now());
    if (pid) fs.utimesSync(machine.write(`${this.folder}/inuse.${pid}.lock`, `${pid}\n`), now, now);
    this.append = appender(machine, `${this.folder}/events.jsonl`);
    this.event('session.start', { copilotVersion: '1.0.102', context: { cwd: '/work/shop' } });
  }

  event(type, data = {}, agentId = undefined) {
    this.append({ type, data, agentId, id: randomUUID(), timestamp: timestampOf(this.machine) });
    return this;
  }

  prompt(content = 'Explain the cart', fields = {}) {
    return this.event('user.message', { content, messageId: randomUUID(), ...fields }).event(
      'assistant.turn_start',
    );
  }

  answer(content = 'It counts items.', agentId = undefined) {
    return this.event('assistant.message', { content, toolRequests: [] }, agentId).event(
      'assistant.turn_end',
      {},
      agentId,
    );
  }
}

/** A working session of each of the three, on the real clock. */
export function threeAgents(home) {
  function write(relative, text) {
    const file = path.join(home, relative);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, text);
    return file;
  }
  // Ahead, as a turn from before the monitor's start with no process in sight has died.
  const machine = { home, write, clock: { now: () => Date.now() + 30_000 }, hint: () => undefined };
  return {
    copilot: new CopilotSample(machine, { pid: process.pid }).prompt('Write the changelog'),
    opencode: new OpenCodeSample(machine).session().prompt('Split the cart module'),
    gemini: new GeminiSample(machine).prompt('Translate the docs'),
  };
}
