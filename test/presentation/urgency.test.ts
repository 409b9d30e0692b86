import { expect, test } from 'vitest';
import { byUrgency } from '../../src/presentation/urgency';

test('waits, stops, sign-ins, finishes and limits, each longest-standing first; then work; then the rest', () => {
  const order = [
    { state: 'maybe-permission', since: 5 },
    { state: 'waiting-answer', since: 6 },
    { state: 'waiting-permission', acknowledged: true, since: 7 },
    { state: 'stopped', since: 3 },
    { state: 'stopped', since: 4 },
    { state: 'signed-out', since: 9 },
    { state: 'finished', since: 1 },
    { state: 'finished', since: 2 },
    { state: 'limited', since: 0 },
    { state: 'working', since: 8, activeAt: 8 },
    { state: 'working', since: 7, activeAt: 9 },
    { state: 'stopped', acknowledged: true, activeAt: 1 },
    { state: 'idle', activeAt: 9 },
    { state: 'limited', acknowledged: true, activeAt: 8 },
    { state: 'idle', activeAt: 7 },
  ];
  expect(order.toReversed().sort(byUrgency)).toEqual(order);
});
