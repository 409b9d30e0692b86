import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';

let nextStateFile = 1;

/** Writes what Claude Code writes, for the demo, the tests and the benchmarks. */
export class ClaudeSample {
  provider = 'claude';

  /** `pid: null` leaves out the state file, as older versions do. `ticks`: its start, for a pid of another machine. */
  constructor(
    home,
    {
      id = randomUUID(),
      cwd = '/src/shop',
      title,
      branch = 'main',
      pid = process.pid,
      now = Date.now,
      version,
      ticks,
      model = 'claude-sonnet-4-5',
    } = {},
  ) {
    Object.assign(this, { id, cwd, title, branch, pid, now, model, ticks });
    this.version = version ?? (pid === null ? '2.1.200' : '2.1.358');
    this.startedAt = now();
    this.file = path.join(home, '.claude', 'projects', cwd.replace(/[^a-zA-Z0-9]/g, '-'), `${id}.jsonl`);
    this.stateFile = path.join(home, '.claude', 'sessions', `${pid}${nextStateFile++}.json`);
    fs.mkdirSync(path.dirname(this.file), { recursive: true });
  }

  row(type, fields) {
    const { id: sessionId, cwd, version, branch: gitBranch } = this;
    const timestamp = new Date(this.now()).toISOString();
    return {
      type,
      uuid: randomUUID(),
      timestamp,
      sessionId,
      cwd,
      version,
      gitBranch,
      entrypoint: 'cli',
      ...fields,
    };
  }

  append(...rows) {
    fs.appendFileSync(this.file, rows.map((row) => `${JSON.stringify(row)}\n`).join(''));
    return this;
  }

  status(status, waitingFor, more) {
    this.said = status;
    if (this.pid === null) return this;
    const { pid, id: sessionId, cwd, startedAt, version } = this;
    const state = {
      pid,
      sessionId,
      cwd,
      startedAt,
      version,
      entrypoint: 'cli',
      status,
      waitingFor,
      statusUpdatedAt: this.now(),
    };
    fs.mkdirSync(path.dirname(this.stateFile), { recursive: true });
    // A backdated sample would pass for a reused pid. Linux has a better witness; elsewhere it names no start.
    const procStart = this.ticks ?? startTicks(pid);
    if (pid === process.pid && !procStart) delete state.startedAt;
    fs.writeFileSync(this.stateFile, JSON.stringify({ ...state, procStart, ...more }));
    return this;
  }

  reply(content, stop, fields) {
    const usage = {
      input_tokens: 100,
      cache_creation_input_tokens: 200,
      cache_read_input_tokens: 3000,
      output_tokens: 50,
    };
    return this.row('assistant', {
      message: { id: `msg_${randomUUID()}`, model: this.model, content, stop_reason: stop, usage },
      ...fields,
    });
  }

  prompt(text) {
    this.turn = randomUUID();
    const ids = { promptId: this.turn, turnPromptId: this.turn, turnOrigin: 'human' };
    this.status('busy').append(this.row('user', { ...ids, message: { content: text } }));
    return this.title ? this.append({ type: 'ai-title', aiTitle: this.title }) : this;
  }

  call(name, input) {
    this.callId = `toolu_${randomUUID()}`;
    return this.append(this.reply([{ type: 'tool_use', id: this.callId, name, input }], 'tool_use'));
  }

  result(output = 'ok', toolUseResult) {
    const content = [{ type: 'tool_result', tool_use_id: this.callId, content: output }];
    // The CLI rewrites its state file only when its status changes.
    if (this.said !== 'busy') this.status('busy');
    return this.append(this.row('user', { promptId: this.turn, message: { content }, toolUseResult }));
  }

  askPermission(command) {
    return this.call('Bash', { command }).status('waiting', 'permission prompt');
  }

  askQuestion(question) {
    return this.call('AskUserQuestion', { questions: [{ question }] }).status('waiting', 'input needed');
  }

  run(command, { fails = false } = {}) {
    this.call('Bash', { command });
    const content = [
      {
        type: 'tool_result',
        tool_use_id: this.callId,
        content: fails ? 'Exit code 1' : 'ok',
        is_error: fails,
      },
    ];
    return this.append(this.row('user', { promptId: this.turn, message: { content } }));
  }

  /** `lines` begin with their marks, as in a diff. */
  edit(file, lines) {
    const filePath = `${this.cwd}/${file}`;
    return this.call('Edit', { file_path: filePath }).result('ok', {
      filePath,
      structuredPatch: [{ oldStart: 12, newStart: 12, lines }],
    });
  }

  tasks(total, done) {
    for (let id = 1; id <= total; id += 1) {
      const subject = `Step ${id}`;
      this.call('TaskCreate', { subject }).result('created', { task: { id: String(id), subject } });
    }
    for (let id = 1; id <= done; id += 1) {
      const [taskId, statusChange] = [String(id), { from: 'pending', to: 'completed' }];
      this.call('TaskUpdate', { taskId, status: 'completed' }).result('updated', {
        success: true,
        taskId,
        statusChange,
      });
    }
    return this;
  }

  launchSubagent() {
    return this.call('Agent', {}).result('launched', { status: 'async_launched', agentId: randomUUID() });
  }

  finish(text = 'Done.') {
    this.append(
      this.reply([{ type: 'text', text }], 'end_turn'),
      this.row('system', { subtype: 'turn_duration' }),
    );
    return this.status('idle');
  }

  fail(error, text, resetsAt) {
    const quotaLimits = resetsAt && { resetsAt: Math.round(resetsAt / 1000), rateLimitType: 'five_hour' };
    const message = { model: '<synthetic>', content: [{ type: 'text', text }] };
    return this.append(
      this.row('assistant', { message, isApiErrorMessage: true, error, quotaLimits }),
    ).status('idle');
  }

  quit() {
    const entry = { display: '/exit', timestamp: this.now(), sessionId: this.id };
    fs.appendFileSync(path.join(this.stateFile, '../../history.jsonl'), `${JSON.stringify(entry)}\n`);
    return this.hangUp();
  }

  hangUp() {
    fs.rmSync(this.stateFile, { force: true });
    return this;
  }
}

function startTicks(pid) {
  const file = `/proc/${pid}/stat`;
  return fs.existsSync(file) ? fs.readFileSync(file, 'utf8').split(') ').at(-1).split(' ')[19] : undefined;
}
