import { expect, test } from 'vitest';
import { priorityOf, rank } from '../../src/core/ranking';

const KINDS = [
  [4, 'waiting-answer', false],
  [4, 'waiting-permission', false],
  [4, 'maybe-permission', false],
  [4, 'finished', false],
  [3, 'stopped', false],
  [2, 'working', false],
  [1, 'waiting-permission', true],
  [1, 'stopped', true],
  [0, 'idle', false],
  [0, 'limited', false],
  [0, 'signed-out', false],
  [0, 'archived', false],
];

test.each(KINDS)('priority %i: %s, acknowledged %s', (priority, state, acknowledged) => {
  expect(priorityOf({ state, acknowledged })).toBe(priority);
});

// Every ordered pair, so each two kinds meet in both orders of time, and each priority meets itself.
test.each(KINDS.flatMap((older) => KINDS.map((newer) => [older, newer])))('%j, then %j', (older, newer) => {
  const sessions = [older, newer].map(([, state, acknowledged], activeAt) => ({
    session: `s${activeAt}`,
    state,
    acknowledged,
    activeAt,
  }));
  const [[priority, state], session] = older[0] > newer[0] ? [older, 's0'] : [newer, 's1'];
  expect(rank(sessions)).toEqual({ state, priority, session });
  expect(rank(sessions.toReversed())).toEqual({ state, priority, session });
});

test('a provider with no sessions is idle, with none selected', () => {
  expect(rank([])).toEqual({ state: 'idle', priority: 0, session: null });
});
