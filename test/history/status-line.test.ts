import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { HookInstaller } from '../../src/features/hooks/installer';
import { Machine } from '../support/machine';

const OWN = `sed 's/.*"model":"\\([^"]*\\)".*/\\1 é/'; exit 0 # it's mine`;

function setUp(content) {
  const machine = new Machine();
  const file = machine.write('.claude/settings.json', content);
  machine.system.run = async () => ({ ok: true, stdout: '2.1.358 (Claude Code)', stderr: '' });
  const change = (more) =>
    new HookInstaller(machine.system).change({ action: 'install', apply: true, ...more });
  const statusLine = () => JSON.parse(fs.readFileSync(file, 'utf8')).statusLine;
  const show = (payload) =>
    execFileSync('/bin/sh', ['-c', statusLine().command], {
      input: JSON.stringify(payload),
      encoding: 'utf8',
    });
  return { machine, file, change, statusLine, show };
}

test.skipIf(process.platform === 'win32').each([
  ['their own line', { statusLine: { type: 'command', command: OWN, padding: 2 } }, 'Opus é\n'],
  ['no line', { model: 'opus' }, ''],
])(
  'with %s, the bridge is opt-in, changes nothing on screen, and is undone',
  async (_name, settings, shown) => {
    const content = JSON.stringify(settings, null, '\t');
    const { machine, file, change, statusLine, show } = setUp(content);
    await change();
    expect(statusLine()).toEqual(settings.statusLine);
    await change({ statusLine: true });
    expect(await change({ statusLine: true })).toMatchObject([{ diff: [] }]);
    expect([show({ model: 'Opus' }), statusLine().padding]).toEqual([shown, settings.statusLine?.padding]);
    await change({ statusLine: false });
    expect(statusLine()).toEqual(settings.statusLine);

    await change({ statusLine: true });
    await change({ action: 'uninstall' });
    expect(fs.readFileSync(file, 'utf8')).toBe(content);

    await change({ statusLine: true });
    fs.rmSync(machine.data, { recursive: true });
    expect(show({ model: 'Opus' })).toBe(shown);
    await change({ action: 'uninstall' });
    expect(statusLine()).toEqual(settings.statusLine);
  },
);

test.skipIf(process.platform === 'win32')(
  'it brings the limits, the live cost and the size of the window',
  async () => {
    const { machine, change, show } = setUp('{}');
    const session = machine.claude({ model: 'mystery' }).prompt('Go').finish();
    await change({ statusLine: true });
    const resetsAt = Math.round(machine.clock.now() / 1000) + 3600;
    show({
      session_id: session.id,
      cost: { total_cost_usd: 1.25 },
      context_window: { context_window_size: 1_000_000 },
      rate_limits: { five_hour: { used_percentage: 93, resets_at: resetsAt } },
    });
    await machine.start();
    await machine.pass(12_000);
    expect(machine.view(session)).toMatchObject({ costUsd: 1.25, context: { window: 1_000_000 } });
    const window = { usedPercent: 93, minutes: 300, resetsAt: resetsAt * 1000 };
    expect(machine.snapshot().usage.claude.windows).toMatchObject([window]);
    expect(machine.events.filter(({ type }) => type === 'limit-warning')).toMatchObject([{ window }]);
    expect(await machine.gather('spending', { since: 0, by: 'day' })).toMatchObject([
      { total: { costUsd: 1.25 } },
    ]);
  },
);
