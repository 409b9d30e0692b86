import { expect, test } from 'vitest';
import { trayLogos } from '../../src/main/logos';
import { menuOf } from '../../src/main/menu';
import { Machine } from '../support/machine';

function trayOf(machine, hidePreviews = false) {
  const snapshot = machine.snapshot();
  const menu = menuOf(snapshot, false, machine.clock.now(), { icon: () => undefined });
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
  expect(before.logos).toMatchObject([{ tooltip: 'Claude Code: Working\n2 sessions', count: '' }]);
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
  expect(logos).toMatchObject([{ tooltip: 'Claude Code: Waiting for your answer\nQ&A (shop)', count: '1' }]);
  expect(menu.slice(0, 3)).toEqual([
    '1 waiting for you',
    'Q&&A (shop) — Waiting for your answer · just now',
    'Busy (shop) — Working · just now',
  ]);
  expect(trayOf(machine, true).logos[0].tooltip).toBe('Claude Code: Waiting for your answer');
});
