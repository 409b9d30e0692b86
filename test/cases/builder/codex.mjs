// Writes one Codex rollout, shaped as 0.177.3 writes it without the daemon, or as 0.130 does. Each step returns the session.
import { randomUUID } from 'node:crypto';
import { PROJECT } from './home.mjs';

const FIRST_PAGINATED = 147;

function uuid7(time) {
  const hex = time.toString(16).padStart(12, '0');
  return `${hex.slice(0, 8)}-${hex.slice(8)}-7${randomUUID().slice(15)}`;
}

/** A valid Zstandard frame of one stored block, as Node 20 has no encoder. Holds up to 128 KB. */
function zstd(bytes) {
  const head = Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0x00, 0x58, 0, 0, 0]);
  head.writeUIntLE(bytes.length * 8 + 1, 6, 3);
  return Buffer.concat([head, bytes]);
}

const tokens = (total) => ({
  input_tokens: total - 50,
  cached_input_tokens: 0,
  output_tokens: 50,
  reasoning_output_tokens: 0,
  total_tokens: total,
});

/**
 * `open: false`: no process and no lock. `meta`: fields for `session_meta`. `context`: fields for each `turn_context`.
 * `age`: how long ago, in ms; set `session.age` to move on.
 */
export function codex(home, { version = '0.177.3', open = true, meta, context, age = 0 } = {}) {
  const began = new Date(Date.now() - age);
  const id = uuid7(began.getTime());
  const local = began.toLocaleString('sv').replace(' ', 'T').replaceAll(':', '-');
  const file = `.codex/sessions/${local.slice(0, 10).replaceAll('-', '/')}/rollout-${local}-${id}.jsonl`;
  const paginated = meta?.history_mode !== 'legacy' && Number(version.split('.')[1]) >= FIRST_PAGINATED;
  const cli = open
    ? home.standIn('codex', paginated ? [file, `.codex/thread-writer-locks/${id}.lock`] : [file])
    : undefined;
  const now = () => Date.now() - session.age;
  let callId;

  const session = {
    id,
    file,
    age,
    cli,
    rows: [],
    turn: undefined,
    /** The running total of tokens. */
    spent: 0,
    row(type, payload) {
      const row = {
        timestamp: new Date(now()).toISOString(),
        ordinal: paginated ? session.rows.length : undefined,
        type,
        payload,
      };
      session.rows.push(row);
      home.append(file, row);
      if (session.age) home.date(file, now());
      return session;
    },
    event: (type, fields) => session.row('event_msg', { type, ...fields }),
    item: (item) =>
      session.event('item_completed', {
        thread_id: id,
        turn_id: session.turn,
        item: { id: randomUUID(), ...item },
      }),
    message: (role, text, fields) =>
      session.row('response_item', {
        type: 'message',
        role,
        content: [{ type: role === 'user' ? 'input_text' : 'output_text', text }],
        ...fields,
      }),
    newTurnId: () => uuid7(now()),
    begin(trigger = 'user') {
      const turn_id = (session.turn = session.newTurnId());
      const turn_attribution = paginated ? { turn_id, turn_trigger: trigger } : undefined;
      return session
        .event('task_started', {
          turn_id,
          turn_attribution,
          started_at: Math.floor(now() / 1000),
          collaboration_mode_kind: 'default',
        })
        .row('turn_context', {
          turn_id,
          cwd: PROJECT,
          approval_policy: 'on-request',
          approvals_reviewer: 'user',
          ...context,
        });
    },
    prompt(text, trigger) {
      session.begin(trigger).message('user', text);
      return paginated
        ? session.item({ type: 'UserMessage', content: [{ type: 'text', text }] })
        : session.event('user_message', { message: text });
    },
    call(name, args) {
      callId = `call_${randomUUID()}`;
      return session.row('response_item', {
        type: 'function_call',
        name,
        arguments: JSON.stringify(args),
        call_id: callId,
      });
    },
    /** A call in code mode, whose input is JavaScript. */
    script(input) {
      callId = `call_${randomUUID()}`;
      return session.row('response_item', { type: 'custom_tool_call', name: 'exec', input, call_id: callId });
    },
    result(output) {
      const { type } = session.rows.findLast((row) => row.payload.call_id === callId).payload;
      return session.row('response_item', { type: `${type}_output`, call_id: callId, output });
    },
    /** One response's usage. */
    spend(total) {
      session.spent += total;
      if (paginated)
        session.row('token_usage_record', {
          thread_id: id,
          session_id: id,
          turn_id: session.turn,
          response_id: `resp_${randomUUID()}`,
          usage: tokens(total),
        });
      return session.event('token_count', {
        info: { total_token_usage: tokens(session.spent), last_token_usage: tokens(total) },
      });
    },
    answer(text) {
      const phase = 'final_answer';
      if (paginated) session.item({ type: 'AgentMessage', content: [{ type: 'Text', text }], phase });
      else session.event('agent_message', { message: text, phase });
      return session.message('assistant', text, { phase });
    },
    complete: (text, fields) =>
      session.event('task_complete', {
        turn_id: session.turn,
        last_agent_message: text,
        completed_at: Math.floor(now() / 1000),
        ...fields,
      }),
    finish: (text, total = 1000) => session.answer(text).spend(total).complete(text),
    /** Replaces the rollout with a compressed one. */
    compress() {
      home.write(`${file}.zst`, zstd(home.read(file)));
      home.delete(file);
      home.date(`${file}.zst`, now());
      return session;
    },
  };
  return session.row('session_meta', {
    id,
    session_id: paginated ? id : undefined,
    timestamp: began.toISOString(),
    cwd: PROJECT,
    originator: 'codex-tui',
    cli_version: version,
    source: 'cli',
    thread_source: 'user',
    history_mode: paginated ? 'paginated' : undefined,
    ...meta,
  });
}
