// Homes of Copilot CLI, OpenCode and Gemini CLI. They are the same every time, except that times count back from now.
import fs from 'node:fs';
import path from 'node:path';
import Database from 'libsql';
import { benchHome } from './homes.js';

const DAY = 24 * 60 * 60 * 1000;
const THIS_WEEK = 50;
/** The model calls of the one very large session, which take about 50 MB. */
const MOST_STEPS = 8000;
const STEP_MS = 10_000;
const WORDS = 'const cart = price( total ); return if tax { } test import "item" fix the \n \t'.split(' ');

const iso = (time) => new Date(time).toISOString();

function seeded(seed) {
  const random = () => {
    let t = (seed = (seed + 0x6d2b79f5) | 0);
    t = Math.imul(t ^ (t >>> 15), t | 1);
    t ^= t + Math.imul(t ^ (t >>> 7), t | 61);
    return ((t ^ (t >>> 14)) >>> 0) / 2 ** 32;
  };
  const int = (below) => Math.floor(random() * below);
  const hex = () => (2 ** 32 + int(2 ** 32)).toString(16).slice(1);
  const normal = () => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
  const tail = (median, sigma, most) => Math.min(most, Math.ceil(median * Math.exp(sigma * normal())));
  const pool = Array.from({ length: 50_000 }, () => WORDS[int(WORDS.length)]).join(' ');
  return {
    int,
    tail,
    uuid: () => `${hex()}-${hex().slice(4)}-4${hex().slice(5)}-8${hex().slice(5)}-${hex()}${hex().slice(4)}`,
    text(median, sigma = 0.8) {
      const length = tail(median, sigma, 50_000);
      const from = int(pool.length - length);
      return `So ${pool.slice(from, from + length)}`;
    },
  };
}

/** The oldest first. A step is one model call: it may follow a prompt, and calls a tool unless it ends the turn. */
function* sessionsOf({ int, tail, uuid, text }, { sessions, days }, scale) {
  const [now, recent] = [Date.now(), THIS_WEEK * scale];
  const ages = Array.from({ length: sessions * scale }, (_, index) =>
    index < recent ? 60_000 + int(6.9 * DAY) : 7.1 * DAY + int((days - 8) * DAY),
  ).sort((a, b) => b - a);
  for (const [index, age] of ages.entries()) {
    const length = index === ages.length - 3 ? MOST_STEPS : tail(5, 1.1, 500);
    const start = Math.round(now - age) - length * STEP_MS;
    let isOver = true;
    const steps = Array.from({ length }, (_, step) => {
      const prompt = isOver ? text(150) : undefined;
      isOver = step === length - 1 || int(6) === 0;
      return {
        at: start + step * STEP_MS + 1000,
        prompt,
        reply: text(isOver ? 600 : 80),
        call: isOver ? undefined : { id: uuid(), input: { command: 'npm test' }, output: text(700, 1.3) },
        tokens: { input: tail(800, 1, 50_000), cached: int(100_000), output: tail(200, 1, 8000) },
      };
    });
    const cwd = `/src/project-${tail(4, 1, 40)}`;
    yield { id: uuid(), cwd, title: `Fix order ${index}`, start, end: steps.at(-1).at + 2000, steps };
  }
}

function writeLog(file, records, end) {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, records.map((record) => `${JSON.stringify(record)}\n`).join(''));
  for (const each of [file, path.dirname(file)]) fs.utimesSync(each, new Date(end), new Date(end));
}

function writeCopilot(root, sessions, { uuid, text }) {
  const system = text(20_000, 0);
  for (const { id, cwd, title, start, end, steps } of sessions) {
    const [folder, events, model] = [`${root}/session-state/${id}`, [], 'claude-sonnet-4.5'];
    const event = (at, type, data = {}) =>
      events.push({ type, data, id: uuid(), timestamp: iso(at), parentId: events.at(-1)?.id ?? null });
    event(start, 'session.start', { sessionId: id, copilotVersion: '1.0.102', context: { cwd } });
    event(start, 'system.message', { role: 'system', content: system });
    for (const { at, prompt, reply, call, tokens } of steps) {
      const { input, cached: cacheReadTokens, output: outputTokens } = tokens;
      const toolCallId = call?.id;
      if (prompt) event(at, 'user.message', { content: prompt, messageId: uuid() });
      event(at, 'assistant.turn_start');
      event(at, 'session.usage_record', {
        usage: { model, inputTokens: input + cacheReadTokens, outputTokens, cacheReadTokens },
      });
      const toolRequests = call ? [{ toolCallId, name: 'bash', arguments: call.input }] : [];
      event(at, 'assistant.message', { messageId: uuid(), model, content: reply, toolRequests });
      if (call) {
        const result = { content: call.output, detailedContent: call.output };
        event(at, 'tool.execution_start', { toolCallId, toolName: 'bash', arguments: call.input });
        event(at + 1000, 'tool.execution_complete', { toolCallId, success: true, result });
      }
      event(at + 1000, 'assistant.turn_end');
    }
    event(end, 'session.shutdown');
    fs.mkdirSync(folder, { recursive: true });
    fs.writeFileSync(
      `${folder}/workspace.yaml`,
      `id: ${id}\ncwd: ${cwd}\ngit_root: ${cwd}\nbranch: main\nname: ${title}\nuser_named: false\ncreated_at: ${iso(start)}\nupdated_at: ${iso(end)}\n`,
    );
    writeLog(`${folder}/events.jsonl`, events, end);
  }
  fs.writeFileSync(`${root}/open-sessions-state.json`, '{}\n');
}

function writeGemini(root, sessions, { uuid, text }) {
  for (const { id, cwd, title, start, end, steps } of sessions) {
    const records = [{ sessionId: id, startTime: iso(start), lastUpdated: iso(start), kind: 'main' }];
    const message = (at, fields) =>
      records.push({ id: uuid(), timestamp: iso(at), ...fields }, { $set: { lastUpdated: iso(at) } });
    message(start, { type: 'user', content: [{ text: `<session_context>${text(3000)}` }] });
    for (const { at, prompt, reply, call, tokens } of steps) {
      if (prompt) message(at, { type: 'user', content: [{ text: prompt }] });
      const answer = {
        id: uuid(),
        type: 'gemini',
        content: reply,
        tokens: { ...tokens, input: tokens.input + tokens.cached, thoughts: 0, tool: 0 },
        model: 'gemini-2.5-pro',
      };
      message(at, answer);
      if (!call) continue;
      const named = { id: call.id, name: 'run_shell_command' };
      const result = [{ functionResponse: { ...named, response: { output: call.output } } }];
      message(at, { ...answer, toolCalls: [{ ...named, args: call.input, status: 'scheduled' }] });
      message(at, { ...answer, toolCalls: [{ ...named, args: call.input, status: 'success', result }] });
      message(at + 1000, { type: 'user', content: result });
    }
    records.push({ $set: { summary: title } });
    const project = `${root}/tmp/${path.basename(cwd)}`;
    const name = `session-${iso(start).slice(0, 16).replace(':', '-')}-${id.slice(0, 8)}.jsonl`;
    writeLog(`${project}/chats/${name}`, records, end);
    fs.writeFileSync(`${project}/.project_root`, cwd);
  }
}

/** With OpenCode's indexes. `rest` gives a session's row the width of the columns that are left out. */
const SCHEMA = `
  CREATE TABLE IF NOT EXISTS session (id text PRIMARY KEY, parent_id text, directory text, title text, version text,
    rest text, time_created integer, time_updated integer, time_archived integer);
  CREATE TABLE IF NOT EXISTS message (id text PRIMARY KEY, session_id text, time_created integer, time_updated integer, data text);
  CREATE TABLE IF NOT EXISTS part (id text PRIMARY KEY, message_id text, session_id text, time_created integer, time_updated integer, data text);
  CREATE INDEX IF NOT EXISTS session_parent ON session (parent_id);
  CREATE INDEX IF NOT EXISTS message_session ON message (session_id, time_created, id);
  CREATE INDEX IF NOT EXISTS part_message ON part (message_id, id);`;

/** Writes OpenCode's database and log. A row that is written again under its id changes in place. */
export class OpenCodeWriter {
  count = 0;

  constructor(root) {
    fs.mkdirSync(`${root}/log`, { recursive: true });
    this.logFile = `${root}/log/opencode.log`;
    this.database = new Database(`${root}/opencode.db`);
    this.database.exec(`PRAGMA journal_mode = WAL; PRAGMA synchronous = OFF; ${SCHEMA}`);
    const upsert = (table, values, changes) =>
      this.database.prepare(
        `INSERT INTO ${table} VALUES (${values}) ON CONFLICT (id) DO UPDATE SET time_updated = excluded.time_updated ${changes}`,
      );
    this.sessions = upsert('session', `?, NULL, ?, ?, '1.19.5', '${'x'.repeat(200)}', ?, ?, NULL`, '');
    this.messages = upsert('message', '?, ?, ?, ?, ?', ', data = excluded.data');
    this.parts = upsert('part', '?, ?, ?, ?, ?, ?', ', data = excluded.data');
  }

  /** They sort by time, as OpenCode's own do. */
  id(prefix, at) {
    return `${prefix}_${at.toString(16)}${String(++this.count).padStart(15, '0')}`;
  }

  session({ id, cwd, title, start }, at) {
    this.sessions.run([id, cwd, title, start, at]);
  }

  message(session, at, data, id = this.id('msg', at)) {
    this.messages.run([id, session, at, at, JSON.stringify(data)]);
    return id;
  }

  part(session, message, at, data, id = this.id('prt', at)) {
    this.parts.run([id, message, session, at, at, JSON.stringify(data)]);
    return id;
  }

  log(run, at, ...messages) {
    const lines = messages.map((text) => `timestamp=${iso(at)} level=INFO run=${run} message=${text}\n`);
    fs.appendFileSync(this.logFile, lines.join(''));
  }
}

function writeOpenCode(root, sessions) {
  const writer = new OpenCodeWriter(root);
  for (const { steps, ...session } of sessions) {
    const [id, run, { cwd, start }] = [writer.id('ses', session.start), session.id.slice(0, 8), session];
    writer.database.exec('BEGIN');
    writer.session({ ...session, id }, steps.findLast(({ prompt }) => prompt).at);
    let parentID;
    for (const { at, prompt, reply, call, tokens: used } of steps) {
      if (prompt) {
        parentID = writer.message(id, at, { role: 'user', time: { created: at }, agent: 'build' });
        writer.part(id, parentID, at, { type: 'text', text: prompt });
      }
      const tokens = { input: used.input, output: used.output, cache: { read: used.cached, write: 0 } };
      const message = writer.message(id, at + 1, {
        parentID,
        role: 'assistant',
        agent: 'build',
        path: { cwd, root: cwd },
        cost: 0,
        tokens: { ...tokens, reasoning: 0 },
        modelID: 'claude-sonnet-4-5',
        providerID: 'anthropic',
        time: { created: at + 1, completed: at + 1000 },
        finish: call ? 'tool-calls' : 'stop',
      });
      const part = (data) => writer.part(id, message, at + 1, data);
      part({ type: 'step-start' });
      part({ type: 'text', text: reply });
      if (call) {
        const { id: callID, input, output } = call;
        const state = { status: 'completed', input, output, metadata: { output, exit: 0 } };
        part({ type: 'tool', tool: 'bash', callID, state });
      }
      part({ type: 'step-finish', tokens });
    }
    writer.database.exec('COMMIT');
    const calls = steps.flatMap((_, step) => [
      `loop session.id=${id} step=${step}`,
      `stream providerID=anthropic modelID=claude-sonnet-4-5 session.id=${id} agent=build mode=primary`,
    ]);
    writer.log(run, start, `"creating instance" directory=${cwd}`, ...calls);
  }
  writer.database.exec('PRAGMA wal_checkpoint(TRUNCATE)');
  writer.database.close();
}

/** Gemini CLI deletes a chat after 30 days. */
export const AGENTS = {
  'Copilot CLI': { root: '.copilot', sessions: 1000, days: 365, write: writeCopilot },
  OpenCode: { root: '.local/share/opencode', sessions: 1000, days: 365, write: writeOpenCode },
  'Gemini CLI': { root: '.gemini', sessions: 200, days: 30, write: writeGemini },
};

/** A home with all three, `scale` times the usual number of sessions, and the tokens that they spent. */
export function agentsHome(scale, home = benchHome()) {
  let tokens = 0;
  function* counted(sessions) {
    for (const session of sessions) {
      for (const step of session.steps) tokens += step.tokens.input + step.tokens.cached + step.tokens.output;
      yield session;
    }
  }
  for (const [seed, agent] of Object.values(AGENTS).entries()) {
    const random = seeded(seed);
    agent.write(path.join(home, agent.root), counted(sessionsOf(random, agent, scale)), random);
  }
  return { home, tokens };
}

/** A home that shows one agent of another home. */
export function homeWithOnly({ root }, from) {
  const home = benchHome();
  fs.mkdirSync(path.dirname(path.join(home, root)), { recursive: true });
  fs.symlinkSync(path.join(from, root), path.join(home, root));
  return home;
}
