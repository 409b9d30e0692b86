import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { Machine } from '../support/machine';

const HOUR = 3_600_000;

/** Bytes read from here on, by file. */
function countReads({ system: { files } }) {
  const bytes = new Map();
  const { read } = files;
  files.read = (file, position, buffer) => {
    const part = read(file, position, buffer);
    bytes.set(file, (bytes.get(file) ?? 0) + part.length);
    return part;
  };
  return bytes;
}

test('open sessions are shown before any closed one is read', async () => {
  const machine = new Machine();
  const closed = machine.claude({ pid: null }).prompt('Go').finish();
  const open = machine.claude().prompt('Go').askPermission('make');
  const bytes = countReads(machine);
  const previews = [];
  await machine.start({
    preview: ({ sessions }) =>
      previews.push([sessions.map(({ session, state }) => [session, state]), bytes.has(closed.file)]),
  });
  expect(previews).toEqual([[[[open.id, 'waiting-permission']], false]]);
  expect(machine.view(closed)).toBeDefined();
});

test('a subagent that was over before its session came to rest is not read, until it writes again', async () => {
  const machine = new Machine();
  const parent = machine.claude().prompt('Audit');
  const subagent = machine.claude({ id: parent.id, pid: null });
  subagent.file = path.join(parent.file.replace(/\.jsonl$/, ''), 'subagents', 'agent-a1.jsonl');
  fs.mkdirSync(path.dirname(subagent.file), { recursive: true });
  subagent.prompt('Look').finish();
  machine.clock.jump(HOUR / 6);
  parent.finish();
  const bytes = countReads(machine);
  await machine.start({ mode: 'look', scope: 'states' });
  expect([machine.view(parent).phase, bytes.has(subagent.file)]).toEqual(['ready', false]);

  await machine.restart(5000);
  parent.prompt('Again').finish().status('busy');
  subagent.prompt('Look again').call('Bash', { command: 'make' });
  await machine.pass(45_000);
  expect(machine.view(parent)).toMatchObject({ state: 'working', subagents: 1 });
});

test('ten times the turns before the last cost no more to read', async () => {
  const machine = new Machine();
  const sessions = [10, 100].map((turns) => {
    const session = machine.claude({ title: 'Cart' });
    for (let turn = 0; turn < turns; turn += 1)
      session.prompt('Go').call('Read', {}).result('x'.repeat(50_000)).finish();
    return session;
  });
  const bytes = countReads(machine);
  await machine.start({ mode: 'look', scope: 'states' });
  const [few, many] = sessions.map(({ file }) => bytes.get(file));
  expect(many).toBeLessThan(few * 1.1);
});

test('a call that is open behind hundreds of finished ones is found', async () => {
  const machine = new Machine();
  const session = machine.claude().prompt('Go').askPermission('make deploy');
  for (let call = 0; call < 300; call += 1) session.call('Read', { file_path: 'a' }).result();
  session.status('waiting', 'permission prompt');
  await machine.start();
  expect(JSON.stringify(machine.view(session))).toContain('make deploy');
});

test("a busy session's writes wait for the next poll, and its finish does not", async () => {
  const machine = new Machine();
  const session = machine.claude().prompt('Go');
  await machine.start();
  await machine.pass(1100);
  const bytes = countReads(machine);
  machine.hint(session.call('Read', {}).result().file);
  await machine.pass(50);
  expect(bytes.has(session.file)).toBe(false);
  machine.hint(session.finish().stateFile);
  expect(await machine.outcome(session, 50)).toEqual(['finished', []]);
});
