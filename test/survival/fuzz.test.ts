import fc from 'fast-check';
import { expect, test } from 'vitest';
import { STATES } from '../../src/core/states';
import { shareOf } from '../soak/share';
import { Machine } from '../support/machine';
import { perform, readRecording, RECORDINGS } from '../support/replay';
import { withBystander } from './bystander';

const ODD = [
  null,
  -1,
  1e308,
  '',
  '__proto__',
  'constructor',
  '\u001b[2J',
  'x'.repeat(5000),
  [],
  [null],
  {},
  true,
];

/** Replaces the value at one path of a record, chosen by the dice. */
function withOddValue(value, dice) {
  const keys = value && typeof value === 'object' ? Object.keys(value) : [];
  if (keys.length === 0 || dice(8) === 0) return ODD[dice(ODD.length)];
  const key = keys[dice(keys.length)];
  return Object.assign(value, { [key]: withOddValue(value[key], dice) });
}

function mutated(text, dice) {
  const changes = [
    (line) => line.slice(0, dice(line.length)),
    (line) => `${line}\n${line}`,
    () => '',
    ...Array(5).fill((line) => JSON.stringify(withOddValue(JSON.parse(line), dice))),
  ];
  const change = (line) =>
    /^\{.*\}$/.test(line) && dice(3) === 0 ? changes[dice(changes.length)](line) : line;
  return text.split('\n').map(change).join('\n');
}

const SEEDED = RECORDINGS.map((name, seed) => [name, seed]);

test.each(shareOf(SEEDED, 10))('%s, mutated', async (name, seed) => {
  const rolls = fc.sample(fc.noBias(fc.nat()), {
    seed: seed + Number(process.env.FUZZ_SEED ?? 0),
    numRuns: 4000,
  });
  let rolled = 0;
  const dice = (sides) => rolls[rolled++ % rolls.length] % sides;
  const { header, lines } = readRecording(name);
  const { machine, unharmed } = await withBystander(new Machine(Date.parse(header.startedAt) - 5000));
  for (const line of lines.filter(({ kind }) => kind !== 'truth')) {
    const text = line.text && mutated(line.text, dice);
    const payload = line.payload && withOddValue(line.payload, dice);
    const row = line.row?.data ? { ...line.row, data: mutated(line.row.data, dice) } : line.row;
    perform(machine, { ...line, text, payload, row }, header.provider);
    await machine.pass(20);
  }
  await unharmed();

  const { sessions, usage } = await machine.request('usage', {});
  for (const { state, title, since, activeAt, resetsAt } of sessions) {
    expect(STATES).toContain(state);
    expect(title).toMatch(/^\P{Cc}{1,120}$/u);
    expect([since, activeAt, resetsAt ?? 0].map((time) => new Date(time).getTime())).not.toContain(NaN);
  }
  const { total } = usage[header.provider].tokens;
  expect(Number.isSafeInteger(total) && total >= 0).toBe(true);
  const findings = await machine.request('doctor', {});
  expect(findings.filter(({ area, level }) => level === 'fault' && area !== 'status')).toEqual([]);
});
