import fs from 'node:fs';
import path from 'node:path';
import Database from 'libsql';
import { onTestFinished } from 'vitest';
import { OPENCODE_SCHEMA } from '../../scripts/samples/opencode-schema.js';
import { opencodePlugin } from '../../src/providers/opencode/plugin';

export const OPENCODE_ROOT = '.local/share/opencode';

/** The plugin's own code, with `spool` in place of its files. Returns its handler of events. */
export async function loadPlugin(spool) {
  const code = opencodePlugin.source.replace('export const Turnlight =', 'return');
  return (await new Function('spool', code)(spool)()).event;
}

/** Writes a database and a log as OpenCode does. */
export class OpenCodeSample {
  count = 0;
  plugins = new Map();

  constructor(
    public machine,
    public file = path.join(machine.home, OPENCODE_ROOT, 'opencode.db'),
  ) {
    fs.mkdirSync(path.dirname(file), { recursive: true });
    this.database = new Database(file);
    this.database.exec(`PRAGMA journal_mode = WAL; PRAGMA synchronous = OFF; ${OPENCODE_SCHEMA}`);
    onTestFinished(() => void this.database.close());
  }

  put(table, row) {
    const known = this.database.prepare(`SELECT name FROM pragma_table_info('${table}')`).all();
    const columns = known.map(({ name }) => name).filter((name) => name in row);
    this.database
      .prepare(
        `INSERT INTO ${table} (${columns}) VALUES (${columns.map(() => '?')})
        ON CONFLICT (id) DO UPDATE SET ${columns.map((name) => `${name} = excluded.${name}`)}`,
      )
      .run(columns.map((name) => row[name]));
    this.machine.hint(`${this.file}-wal`);
  }

  /** Hands a recorded event to that process's plugin. */
  tell({ event: type, payload: properties, ppid }, spool) {
    this.spool = spool;
    if (!this.plugins.has(ppid))
      this.plugins.set(
        ppid,
        loadPlugin((payload) => this.spool(payload)),
      );
    void this.plugins.get(ppid).then((handle) => handle({ event: { type, properties } }));
  }

  log(run, message) {
    const file = path.join(this.machine.home, OPENCODE_ROOT, 'log/opencode.log');
    fs.mkdirSync(path.dirname(file), { recursive: true });
    const timestamp = new Date(this.machine.clock.now()).toISOString();
    fs.appendFileSync(file, `timestamp=${timestamp} level=INFO run=${run} message=${message}\n`);
  }

  /** Starts a process. It writes its first line with `begin`. */
  launch(cwd = '/work/shop', command = 'opencode') {
    const [pid, run] = [this.machine.spawn({ name: 'opencode', command, cwd }), `run${++this.count}`];
    return {
      pid,
      run,
      cwd,
      begin: () => this.log(run, `"creating instance" directory=${JSON.stringify(cwd)}`),
    };
  }

  session({ run, cwd = '/work/shop' } = {}, fields = {}) {
    const id = this.id('ses');
    const row = {
      id,
      directory: cwd,
      title: 'New session - 2026-12-25T14:58:11.586Z',
      version: '1.19.5',
      ...fields,
    };
    this.put('session', { ...row, ...this.times() });
    const chat = {
      id,
      prompt: (text, parts = [{ type: 'text', text }]) => {
        this.put('session', { id, time_updated: this.machine.clock.now() });
        chat.turn = this.message(id, { role: 'user' }, parts).id;
        if (run) this.log(run, `loop session.id=${id} step=0`);
        return chat;
      },
      /** A reply that is still being written. */
      reply: (parts = [], data = {}) =>
        this.message(id, { role: 'assistant', parentID: chat.turn, modelID: 'mock', ...data }, parts),
      answer: (text, data = {}) => (
        chat.reply([{ type: 'text', text }]).end({ finish: 'stop', ...data }),
        chat
      ),
    };
    return chat;
  }

  message(session, data, parts) {
    const [id, times] = [this.id('msg'), this.times()];
    const write = (fields) =>
      this.put('message', {
        id,
        session_id: session,
        ...times,
        time_updated: this.machine.clock.now(),
        data: JSON.stringify({ ...data, ...fields }),
      });
    const partIds = parts.map(() => this.id('prt'));
    const part = (index, fields) =>
      this.put('part', {
        id: partIds[index],
        message_id: id,
        session_id: session,
        ...times,
        time_updated: this.machine.clock.now(),
        data: JSON.stringify({ ...parts[index], ...fields }),
      });
    write({});
    parts.forEach((_, index) => part(index, {}));
    return { id, part, end: (fields) => write({ time: { completed: this.machine.clock.now() }, ...fields }) };
  }

  id(prefix) {
    return `${prefix}_${String(++this.count).padStart(6, '0')}${path.basename(this.file).length}`;
  }

  times() {
    return { time_created: this.machine.clock.now(), time_updated: this.machine.clock.now() };
  }
}
