// Writes one Claude Code session, shaped as 2.1.358 writes it. Each step returns the session.
import { randomUUID } from 'node:crypto';
import { PROJECT } from './home.mjs';

const TYPED = { origin: { kind: 'human' }, promptSource: 'typed', turnOrigin: 'human' };
const FIRST_WITH_TURN_ORIGIN = 294;

/**
 * `open: false`: no process and no state file. `every`: fields for each row. `state`: fields for the state file.
 * `age`: how long ago, in ms; set `session.age` to move on. Each reply costs 150 tokens.
 */
export function claude(
  home,
  { id = randomUUID(), version = '2.1.358', entrypoint = 'cli', open = true, every, state, age = 0 } = {},
) {
  const file = `.claude/projects/${PROJECT.replaceAll('/', '-')}/${id}.jsonl`;
  const cli = open ? home.standIn('claude') : undefined;
  const startedAt = Date.now() - age;
  const now = () => Date.now() - session.age;
  let callId;

  const session = {
    id,
    age,
    cli,
    rows: [],
    promptId: undefined,
    /** A record outside the tree. */
    note(record) {
      home.append(file, { timestamp: new Date(now()).toISOString(), ...record, sessionId: id });
      if (session.age) home.date(file, now());
      return session;
    },
    /** A row of the tree. One that brings its own `uuid`, `parentUuid` or `timestamp` keeps them. */
    row(fields) {
      const parentUuid = session.rows.at(-1)?.uuid ?? null;
      const row = {
        parentUuid,
        isSidechain: false,
        uuid: randomUUID(),
        timestamp: new Date(now()).toISOString(),
        entrypoint,
        cwd: PROJECT,
        version,
        ...fields,
        ...every,
      };
      session.rows.push(row);
      return session.note(row);
    },
    status(status, fields) {
      if (!cli) return session;
      const { pid, procStart } = cli;
      home.write(`.claude/sessions/${pid}.json`, {
        pid,
        sessionId: id,
        cwd: PROJECT,
        startedAt,
        procStart,
        version,
        kind: 'interactive',
        entrypoint,
        name: 'shop-2e',
        nameSource: 'derived',
        status,
        updatedAt: now(),
        statusUpdatedAt: now(),
        ...state,
        ...fields,
      });
      return session;
    },
    user: (content, fields) =>
      session.row({
        type: 'user',
        promptId: session.promptId,
        message: { role: 'user', content },
        ...fields,
      }),
    system: (subtype, fields) => session.row({ type: 'system', subtype, ...fields }),
    /** Begins a turn. `origin` replaces the fields that say a person typed it. */
    prompt(content, origin = TYPED) {
      session.promptId = randomUUID();
      const named = Number(version.split('.')[2]) >= FIRST_WITH_TURN_ORIGIN;
      return session.status('busy').user(content, named ? { ...origin, turnPromptId: session.promptId } : {});
    },
    reply: (block, stop_reason) =>
      session.row({
        type: 'assistant',
        message: {
          id: `msg_${randomUUID()}`,
          role: 'assistant',
          model: 'claude-opus-5-6',
          content: [block],
          stop_reason,
          usage: { input_tokens: 100, output_tokens: 50 },
        },
      }),
    call(name, input) {
      callId = `toolu_${randomUUID()}`;
      return session.reply({ type: 'tool_use', id: callId, name, input }, 'tool_use');
    },
    result: (content, toolUseResult) =>
      session.user([{ type: 'tool_result', tool_use_id: callId, content }], { toolUseResult }),
    askPermission: (command) =>
      session.call('Bash', { command }).status('waiting', { waitingFor: 'permission prompt' }),
    answer: (text, stop = 'end_turn') => session.reply({ type: 'text', text }, stop),
    finish: (text, status = 'idle') =>
      session.answer(text).system('turn_duration', { durationMs: 1000 }).status(status),
    /** The rows that a typed command leaves. */
    command(name, args, output) {
      session.promptId = randomUUID();
      return session
        .user(
          `<command-name>/${name}</command-name>\n<command-message>${name}</command-message>\n<command-args>${args}</command-args>`,
        )
        .user(`<local-command-stdout>${output}</local-command-stdout>`);
    },
    compacted: (trigger) =>
      session
        .system('compact_boundary', {
          parentUuid: null,
          logicalParentUuid: session.rows.at(-1).uuid,
          compactMetadata: { trigger },
        })
        .user('A summary of the talk so far.', { isCompactSummary: true, isVisibleInTranscriptOnly: true }),
    exit() {
      home.delete(`.claude/sessions/${cli.pid}.json`);
      cli.end();
      return session;
    },
  };
  return session.status('idle');
}
