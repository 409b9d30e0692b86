import { expect, test, vi } from 'vitest';
import { trayLogos } from '../../src/main/logos';
import { menuOf } from '../../src/main/menu';
import { Machine } from '../support/machine';

function trayOf(machine, hidePreviews = false) {
  const snapshot = machine.snapshot();
  const menu = menuOf(snapshot, { hidePreviews, pausedUntil: null }, machine.clock.now(), {
    icon: () => undefined,
  });
  return {
    logos: trayLogos(snapshot, machine.monitor.ports.views.sessions, hidePreviews),
    menu: menu.map(({ label }) => label),
  };
}

test('sessions at work change neither the menu nor the tooltip', async () => {
  const machine = await new Machine().start();
  const sessions = ['One', 'Two'].map((title) => machine.claude({ title }).prompt('Go'));
  await machine.pass();
  const before = trayOf(machine);
  expect(before.logos).toMatchObject([{ tooltip: 'Claude Code: Working\n2 sessions', count: 0 }]);
  for (const session of sessions) {
    session.call('Read', {}).result();
    await machine.pass();
    expect(trayOf(machine)).toEqual(before);
  }
});

test('handoffs are counted and come first, with no access key in their titles', async () => {
  const machine = await new Machine().start();
  machine.claude({ title: 'Q&A' }).prompt('Go').askQuestion('Which?');
  await machine.pass();
  machine.claude({ title: 'Busy' }).prompt('Go');
  await machine.pass();
  const { logos, menu } = trayOf(machine);
  expect(logos).toMatchObject([{ tooltip: 'Claude Code: Waiting for your answer\nQ&A (shop)', count: 1 }]);
  expect(menu.slice(0, 3)).toEqual([
    '1 waiting for you',
    'Q&&A (shop) — Waiting for your answer · just now',
    'Busy (shop) — Working · just now',
  ]);
  expect(trayOf(machine, true).logos[0].tooltip).toBe('Claude Code: Waiting for your answer');
  expect(trayOf(machine, true).menu.join()).not.toMatch(/Q&|Busy/);
});

test('a wait shows over a later tick, and keeps its mark, its count and its place once acknowledged', async () => {
  const machine = await new Machine().start();
  const [blocked, done] = ['Deploy', 'Tidy', 'Busy'].map((title) => machine.claude({ title }).prompt('Go'));
  blocked.askPermission('./deploy.sh');
  await machine.pass();
  done.finish();
  await machine.pass();
  expect(trayOf(machine).logos).toMatchObject([{ state: 'waiting-permission', count: 2 }]);
  expect(machine.snapshot().providers.claude.state).toBe('finished');

  await machine.request('acknowledgeAll', {});
  const { logos, menu } = trayOf(machine);
  expect(logos).toMatchObject([{ state: 'working', wait: 'waiting-permission', count: 1 }]);
  expect(menu.slice(0, 2)).toEqual(['1 waiting for you', expect.stringMatching(/^Deploy/)]);
});

test('the menu acknowledges only the rows that it shows', async () => {
  const machine = await new Machine().start();
  for (let count = 0; count < 17; count += 1) machine.claude().prompt('Go').askQuestion('Which?');
  await machine.pass();
  const acknowledge = vi.fn();
  const menu = menuOf(machine.snapshot(), { pausedUntil: null }, 0, { icon: () => undefined, acknowledge });
  menu.find(({ label }) => label === 'Acknowledge all').click();
  expect(acknowledge.mock.calls[0][0]).toEqual(menu.slice(1, 16).map(({ id }) => id));
});
