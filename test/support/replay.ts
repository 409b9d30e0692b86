import fs from 'node:fs';
import path from 'node:path';
import { Machine } from './machine';

const FOLDER = path.join(import.meta.dirname, '../recordings');

export const RECORDINGS = ['claude', 'codex'].flatMap((provider) =>
  fs.readdirSync(path.join(FOLDER, provider)).map((file) => `${provider}/${path.basename(file, '.jsonl')}`),
);

export function readRecording(name) {
  const [header, ...lines] = fs
    .readFileSync(path.join(FOLDER, `${name}.jsonl`), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  return { header, lines };
}

/** Does to the machine what one line of a recording says the CLI did. */
export function perform(machine, line, provider) {
  const now = new Date(machine.clock.now());
  const put = (relative, text, flag) => {
    const file = path.join(machine.home, relative);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, text, { flag });
    for (const each of [file, path.dirname(file)]) fs.utimesSync(each, now, now);
    machine.hint(file);
  };
  if (line.kind === 'append' || line.kind === 'write')
    put(line.path, line.text, line.kind === 'append' ? 'a' : 'w');
  if (line.kind === 'hook')
    put(`turnlight/hooks/spool/${provider}-0.${line.ppid}.${line.t}.json`, JSON.stringify(line.payload), 'w');
  if (line.kind === 'exit') machine.table.delete(line.pid);
  if (line.kind === 'spawn') {
    const startedAt = machine.table.get(line.pid)?.startedAt ?? machine.clock.now();
    machine.spawn({ pid: line.pid, ppid: line.ppid, name: line.name, command: line.cmd, startedAt });
  }
  if (line.kind === 'remove') {
    fs.rmSync(path.join(machine.home, line.path), { force: true });
    machine.hint(path.join(machine.home, line.path));
  }
}

/** Plays a recording to the real providers and core. Returns what the screen showed, beside what was published. */
export async function replay(name, { hooks = false, restart = false, settings = {} } = {}) {
  const { header, lines } = readRecording(name);
  const start = Date.parse(header.startedAt);
  const machine = new Machine(start - 1000);
  machine.write('turnlight/settings.json', settings);
  fs.mkdirSync(path.join(machine.data, 'hooks/spool'), { recursive: true });
  await machine.start();

  const truths = lines.filter(({ kind }) => kind === 'truth');
  const middle = truths[(truths.length - 1) >> 1];
  const checkpoints = [];
  for (const line of lines) {
    await machine.pass(Math.max(0, start + line.t - machine.clock.now()));
    if (line.kind === 'truth')
      checkpoints.push({ ...line, time: machine.clock.now(), view: machine.view({ id: line.session }) });
    else if (hooks || line.kind !== 'hook') perform(machine, line, header.provider);
    if (restart && line === middle) await machine.restart();
  }
  await machine.pass(1000);
  const alerts = machine.events
    .filter(({ type }) => type === 'alert')
    .map(({ reminder, time }) => ({ ...reminder, time }));
  return { machine, checkpoints, alerts };
}
