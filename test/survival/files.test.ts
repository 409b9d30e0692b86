import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { DAY, MINUTE } from '../../src/core/time-rules';
import { systemFiles } from '../../src/system/files';
import { Machine } from '../support/machine';
import { systemError, WAIT, withBystander } from './bystander';

const unix = process.platform !== 'win32';

test('a line that is half written, and split inside a character, is read once it is whole', async () => {
  const { machine, victim, unharmed } = await withBystander();
  const bytes = Buffer.from(`${JSON.stringify({ type: 'custom-title', customTitle: '決済' })}\n`);
  const middle = bytes.indexOf('決') + 1;
  fs.appendFileSync(victim.file, bytes.subarray(0, middle));
  await machine.pass();
  expect(machine.view(victim)).toMatchObject({ title: 'Go', skippedLines: 0 });
  fs.appendFileSync(victim.file, bytes.subarray(middle));
  await unharmed();
  expect(machine.view(victim)).toMatchObject({ title: '決済', skippedLines: 0 });
});

test.each([
  ['garbage', Buffer.from([0xff, 0xfe, 0x80, 0x0a, 0x7b, 0x0a]), 2],
  ['a line of NUL bytes', '\0\0\0\0\n', 1],
  ['NUL bytes before a record', '\0\0\0', 0],
  ['a byte order mark', '\ufeff', 0],
  ['records of the wrong shape', '{"type":"user","message":7}\n[]\nnull\n{"type":"assistant"}\n', 4],
  ['records of an unknown type', '{"type":"hologram"}\n{}\n\n', 0],
])('%s: counted on that session, which goes on', async (_name, text, skippedLines) => {
  const { machine, victim, unharmed, alertsOf } = await withBystander();
  fs.appendFileSync(victim.file, text);
  victim.finish('One\u2028two');
  await unharmed();
  expect(machine.view(victim)).toMatchObject({ state: 'finished', wants: 'One two', skippedLines });
  expect(alertsOf(victim)).toEqual(['finished']);
});

const rewritten = (change) => (file) => fs.writeFileSync(file, change(fs.readFileSync(file, 'utf8')));

test.each([
  ['saved with CRLF', rewritten((text) => text.replaceAll('\n', '\r\n'))],
  ['rewritten in place', rewritten((text) => `{"type":"summary"}\n${text}`)],
  [
    'replaced by a copy',
    (file) => {
      fs.copyFileSync(file, `${file}.new`);
      fs.renameSync(`${file}.new`, file);
    },
  ],
  [
    'moved to another project',
    (file) => {
      fs.mkdirSync(`${path.dirname(file)}-moved`);
      fs.renameSync(file, path.join(`${path.dirname(file)}-moved`, path.basename(file)));
    },
  ],
  [
    'truncated, and later restored',
    async (file, machine) => {
      const whole = fs.readFileSync(file);
      fs.truncateSync(file, 10);
      await machine.pass();
      fs.writeFileSync(file, whole);
    },
  ],
])('a log that is %s keeps its reminder, with no second alert', async (_name, mistreat) => {
  const { machine, victim, unharmed, alertsOf } = await withBystander();
  victim.finish();
  await machine.pass();
  const { reminders } = machine.snapshot();
  await mistreat(victim.file, machine);
  await machine.pass(10_000);
  expect(machine.snapshot().reminders).toEqual(reminders);
  await unharmed();
  expect(alertsOf(victim)).toEqual(['finished']);
});

test('a log that is deleted leaves the list', async () => {
  const { machine, unharmed } = await withBystander();
  const gone = machine.codex().prompt('Go');
  expect(await machine.outcome(gone, 6000)).toEqual(['working', [WAIT]]);
  fs.rmSync(gone.file);
  expect(await machine.outcome(gone, 6000)).toEqual([undefined, [WAIT]]);
  await unharmed();
});

test('a log that cannot be read is named by the doctor, and caught up with afterwards', async () => {
  const { machine, victim, unharmed, faults } = await withBystander();
  machine.system.files.read = (file, ...rest) => {
    if (file === victim.file) throw systemError('EACCES');
    return systemFiles.read(file, ...rest);
  };
  victim.call('Read', {});
  await unharmed();
  expect(await faults()).toEqual([expect.stringContaining('EACCES')]);
  machine.system.files.read = systemFiles.read;
  expect((await machine.outcome(victim.result().finish()))[0]).toBe('finished');
  expect(await faults()).toEqual([]);
});

test.runIf(unix)('pipes and links that loop are passed over', async () => {
  const { machine, victim, unharmed } = await withBystander();
  const project = path.dirname(victim.file);
  fs.mkdirSync(path.join(machine.home, '.codex'));
  fs.rmSync(victim.file);
  const pipes = ['.claude/sessions/7.json', '.codex/session_index.jsonl'].map((each) =>
    path.join(machine.home, each),
  );
  execFileSync('mkfifo', [victim.file, path.join(project, 'pipe.jsonl'), ...pipes]);
  fs.symlinkSync('loop.jsonl', path.join(project, 'loop.jsonl'));
  fs.symlinkSync('.', path.join(project, '../again'));
  fs.symlinkSync('.', path.join(machine.home, '.codex/sessions'));
  await machine.restart();
  await unharmed();
});

test('a root that is missing, then a link, then gone and back again, alerts once', async () => {
  const { machine, unharmed, alertsOf } = await withBystander();
  const [root, real, away] = ['.codex', 'real', 'away'].map((name) => path.join(machine.home, name));
  fs.mkdirSync(real);
  fs.symlinkSync(real, root, 'junction');
  const session = machine.codex().prompt('Go').finish();
  await machine.pass(10_000);
  const { reminders } = machine.snapshot();
  expect(reminders).toHaveLength(2);

  fs.renameSync(real, away);
  await machine.pass(10_000);
  fs.cpSync(away, real, { recursive: true });
  await machine.pass(10_000);
  expect(machine.snapshot().reminders).toEqual(reminders);
  await unharmed();
  expect(alertsOf(session)).toEqual(['finished']);
});

test.each([
  ['the watch limit is reached', 'ENOSPC', 'max_user_watches'],
  ['a share gives no events', 'EISDIR', 'Network and WSL'],
])('when %s, polling goes on and the doctor says what to do', async (_name, code, advice) => {
  const { machine, unharmed } = await withBystander();
  for (const { listener } of machine.watchers) listener.failed(systemError(code));
  await unharmed();
  expect(await machine.request('doctor', {})).toContainEqual(
    expect.objectContaining({ area: 'watchers', level: 'fault', advice: expect.stringContaining(advice) }),
  );
});

test.each([
  ['whose lock says so', (session) => session.lock(), 2500],
  ['with no lock, and its date frozen', ({ file }, date) => fs.utimesSync(file, date, date), 5 * MINUTE],
])('a months-old session is found when it is resumed, %s', async (_name, mark, within) => {
  const machine = new Machine();
  const date = new Date(machine.clock.now() - 200 * DAY);
  const old = Array.from({ length: 40 }, () =>
    machine
      .codex({ now: () => date.getTime() })
      .prompt('Old')
      .finish(),
  );
  for (const { file } of old) fs.utimesSync(file, date, date);
  await machine.start();
  expect(machine.snapshot().sessions).toEqual([]);
  const session = Object.assign(old[33], { now: machine.clock.now }).prompt('Again').askQuestion('Which?');
  mark(session, date);
  expect(await machine.outcome(session, within)).toEqual(['waiting-answer', ['waiting-answer']]);
});
