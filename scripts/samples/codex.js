import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';

/** Writes what Codex writes, for the demo, the tests and the benchmarks. */
export class CodexSample {
  provider = 'codex';

  constructor(
    home,
    { id = randomUUID(), cwd = '/src/shop', title, branch = 'main', now = Date.now, meta } = {},
  ) {
    Object.assign(this, { id, cwd, now, root: path.join(home, '.codex') });
    const started = new Date(now()).toISOString();
    const name = `rollout-${started.slice(0, 19).replaceAll(':', '-')}-${id}.jsonl`;
    this.file = path.join(this.root, 'sessions', ...started.slice(0, 10).split('-'), name);
    fs.mkdirSync(path.dirname(this.file), { recursive: true });
    const header = {
      id,
      timestamp: started,
      cwd,
      originator: 'codex-tui',
      cli_version: '0.177.3',
      source: 'cli',
      git: { branch },
    };
    this.append('session_meta', { ...header, ...meta });
    if (title)
      fs.appendFileSync(
        path.join(this.root, 'session_index.jsonl'),
        `${JSON.stringify({ id, thread_name: title })}\n`,
      );
  }

  append(type, payload) {
    fs.appendFileSync(
      this.file,
      `${JSON.stringify({ timestamp: new Date(this.now()).toISOString(), type, payload })}\n`,
    );
    return this;
  }

  event(type, fields) {
    return this.append('event_msg', { type, turn_id: this.turn, ...fields });
  }

  prompt(text) {
    this.turn = randomUUID();
    return this.event('task_started').event('item_completed', {
      item: { type: 'UserMessage', content: [{ text }] },
    });
  }

  call(name, args) {
    this.callId = `call_${randomUUID()}`;
    return this.append('response_item', {
      type: 'function_call',
      name,
      arguments: JSON.stringify(args),
      call_id: this.callId,
    });
  }

  result(output = 'ok') {
    return this.append('response_item', { type: 'function_call_output', call_id: this.callId, output });
  }

  escalate(cmd) {
    return this.call('exec_command', { cmd, sandbox_permissions: 'require_escalated' });
  }

  askQuestion(question) {
    return this.call('request_user_input', { questions: [{ question }] });
  }

  usage(tokens = 1150, usedPercent = 41, resetsAt = this.now() + 2 * 3600_000) {
    const usage = {
      input_tokens: tokens - 50,
      cached_input_tokens: 400,
      output_tokens: 50,
      total_tokens: tokens,
    };
    const window = (used_percent, window_minutes, at) => ({
      used_percent,
      window_minutes,
      resets_at: Math.round(at / 1000),
    });
    const rate_limits = {
      primary: window(usedPercent, 300, resetsAt),
      secondary: window(18, 10080, resetsAt + 4 * 86400_000),
    };
    return this.append('token_usage_record', { response_id: randomUUID(), model: 'gpt-5', usage }).event(
      'token_count',
      {
        rate_limits,
        info: { last_token_usage: usage, model_context_window: 258_400 },
      },
    );
  }

  finish(text = 'Done.') {
    this.append('response_item', {
      type: 'message',
      role: 'assistant',
      content: [{ text }],
      phase: 'final_answer',
    });
    return this.event('task_complete', { last_agent_message: text });
  }

  fail(info, message) {
    return this.event('task_complete', { error: { message, codex_error_info: info } });
  }

  archive() {
    const archived = path.join(this.root, 'archived_sessions', path.basename(this.file));
    fs.mkdirSync(path.dirname(archived), { recursive: true });
    fs.renameSync(this.file, archived);
    this.file = archived;
    return this;
  }

  lock() {
    fs.mkdirSync(path.join(this.root, 'thread-writer-locks'), { recursive: true });
    fs.writeFileSync(path.join(this.root, 'thread-writer-locks', `${this.id}.lock`), '');
    return this;
  }
}
