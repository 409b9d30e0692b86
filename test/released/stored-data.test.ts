// d6bbd27.json holds a home as that release left it, and what it showed. `{home}`, `{claude}` and `{codex}` stand
// for the home's path and its roots' labels.
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { DAY } from '../../src/core/time-rules';
import { HookInstaller } from '../../src/features/hooks/installer';
import { rootLabel } from '../../src/monitor/hook-layout';
import { Machine } from '../support/machine';
import released from './d6bbd27.json';

const titled = (title) => released.sessions.find((each) => each.title === title);
const byId = (sessions) => Object.fromEntries(sessions.map((each) => [each.session, each]));

function restore(edit = (text) => text) {
  const machine = new Machine(released.at + 1000);
  const label = (id) => rootLabel({ provider: { id }, folder: path.join(machine.home, `.${id}`) });
  const filled = (text) =>
    text.replaceAll('{home}', machine.home).replace(/\{(claude|codex)\}/g, (_, id) => label(id));
  for (const [name, text] of Object.entries(released.files)) {
    if (name.endsWith('/')) fs.mkdirSync(path.join(machine.home, name), { recursive: true });
    else
      fs.utimesSync(
        machine.write(filled(name), name.endsWith('state.json') ? edit(text) : filled(text)),
        new Date(released.at),
        new Date(released.at),
      );
  }
  for (const info of released.processes) machine.spawn(info);
  return machine;
}

test('its store, ledger and settings open whole, before and after they are saved anew', async () => {
  const machine = await restore().start();
  for (let run = 0; run < 2; run += 1) {
    await machine.pass();
    expect(byId(machine.snapshot().sessions)).toMatchObject(byId(released.sessions));
    expect(byId(machine.snapshot().reminders)).toEqual(byId(released.reminders));
    const { timeline } = await machine.request('explain', { target: titled('Renamed').session });
    expect(timeline).toEqual(released.timeline);
    await machine.restart();
  }
  expect(machine.events.filter(({ type }) => type !== 'update')).toEqual([]);
  expect(await machine.request('changeSettings', {})).toMatchObject({
    settings: { quietHours: { from: '22:00', to: '07:00' } },
    switches: [{ name: 'codexDaemon', on: false }],
    problems: [],
  });
});

test.runIf(process.platform !== 'win32')(
  'its hooks are current, so nobody has to trust them again',
  async () => {
    const machine = restore();
    machine.system.run = async () => ({ ok: true, stdout: '2.1.358', stderr: '' });
    const installer = new HookInstaller(machine.system);
    expect(rootLabel({ provider: { id: 'claude' }, folder: released.label.folder })).toBe(released.label.is);
    expect(installer.status()).toMatchObject([
      { state: 'installed', approvals: true },
      { state: 'installed' },
    ]);
    expect(await installer.change({ action: 'install', apply: false })).toMatchObject([
      { diff: [] },
      { diff: [] },
    ]);
  },
);

test('its consent to automatic delivery does not pass to a later process with the same pid', async () => {
  const machine = restore();
  await machine.pass(3 * DAY);
  const { session: id, queue } = titled('Busy');
  const [stateFile, text] = Object.entries(released.files).find(
    ([name, each]) => name.startsWith('.claude/sessions/') && each.includes(id),
  );
  fs.rmSync(path.join(machine.home, stateFile));
  const again = machine.claude({ id, pid: machine.spawn({ pid: JSON.parse(text).pid }) }).prompt('Again');
  await machine.start();
  expect([queue.automatic, machine.view(again).queue]).toMatchObject([
    true,
    { automatic: false, messages: 2 },
  ]);
});

const NUMBER = /(?<=":)[\d.]+(?=[,}])/g;
const numbers = [...released.files['turnlight/state.json'].matchAll(NUMBER)].map(({ index, input }) => [
  /"([\w-]+)":$/.exec(input.slice(0, index))[1],
  index,
]);

test.each([...new Map(numbers)])('a null for "%s" costs that value alone', async (name, index) => {
  const machine = await restore((text) =>
    text.replace(NUMBER, (number, at) => (at === index ? 'null' : number)),
  ).start();
  await machine.pass();
  const without = (view) => ({
    ...view,
    ...(name === 'snoozedUntil' && { snoozedUntil: null }),
    ...(name === 'automaticFor' && { queue: { ...view.queue, automatic: false } }),
  });
  expect(byId(machine.snapshot().sessions)).toMatchObject(byId(released.sessions.map(without)));
  expect(machine.events.filter(({ type }) => type !== 'update')).toEqual([]);
});

test.each(['id', 'state', 'turn', 'anchor', 'stamps', 'live', 'delivery'])(
  'a null for each reminder\'s "%s" repeats no alert',
  async (name) => {
    const nulled = (text) => {
      const store = JSON.parse(text);
      for (const record of Object.values(store.occasions).flatMap(Object.values)) record[name] = null;
      return JSON.stringify(store);
    };
    const machine = await restore(nulled).start();
    await machine.pass();
    expect(byId(machine.snapshot().sessions)).toMatchObject(byId(released.sessions));
    expect(machine.events.filter(({ type }) => type !== 'update')).toEqual([]);
  },
);

test.each(['null', '7', '{"at":null}'])(
  'a message whose "sent" reads %s may have gone, and does not go again',
  async (sent) => {
    const machine = await restore((text) =>
      text.replace('"text":"Next"', `"text":"Next","sent":${sent}`),
    ).start();
    const { messages } = await machine.request('queue', { target: titled('Busy').session });
    expect(messages.map((each) => [each.text, each.sent !== undefined])).toEqual([
      ['Next', true],
      ['Last', false],
    ]);
  },
);
