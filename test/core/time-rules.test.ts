import { expect, test } from 'vitest';
import { DAY, HOUR, MINUTE, SECOND } from '../../src/core/time-rules';
import { bash, FINISHED, START, Story } from '../support/core';

const begun = () => new Story().log('began', 't');
const commandRuns = (story) => story.see({ type: 'work', work: { at: story.now, ran: { c: story.now } } });
const limited = (resetsAt?) => begun().log('ended', 't', { outcome: 'limit', resetsAt });

test.each([
  [
    'a last answer with no end marker',
    () => begun().log('output', 't', { closing: 'maybe' }),
    45 * SECOND,
    'working',
    'finished/inferred',
  ],
  ['an owed reply', begun, 5 * MINUTE, 'working', 'stopped/silent'],
  [
    'an owed reply while the CLI is busy',
    () => begun().status('busy'),
    30 * MINUTE,
    'working',
    'stopped/silent',
  ],
  ['an open call', () => begun().log('called', 't', bash('c')), 10 * MINUTE, 'working', 'maybe-permission'],
  [
    'an open call for a day',
    () => begun().log('called', 't', bash('c')),
    DAY,
    'maybe-permission',
    'stopped/silent',
  ],
  [
    'an open call while the CLI is busy',
    () => begun().status('busy').log('called', 't', bash('c')),
    DAY,
    'working',
    'stopped/silent',
  ],
  [
    'an open call whose command runs',
    () => commandRuns(begun().log('called', 't', bash('c'))),
    DAY,
    'working',
    'stopped/silent',
  ],
  [
    'a limit with a reset time',
    () => limited(START + HOUR),
    HOUR + 2 * MINUTE,
    'limited',
    'stopped/limit-reset',
  ],
  ['a limit with none', () => limited(), 7 * DAY, 'limited', 'stopped/limit-reset'],
])('%s changes state at its threshold and not before', (_name, start, threshold, before, after) => {
  const story = start().pass(threshold - 1);
  const earlier = [...story.alerts];
  expect(story.outcome()[0]).toBe(before);
  expect(earlier).toEqual(before === 'working' ? [] : [before]);
  expect(story.pass(1).outcome()[0]).toBe(after);
  expect(story.pass(2 * SECOND).outcome()).toEqual([after, [...earlier, after.split('/')[0]]]);
});

test.each([
  ['a wait', () => begun().log('called', 't', bash('c')).status('permission'), 300, 'waiting-permission'],
  ['a wait whose call is not written yet', () => begun().status('permission'), SECOND, 'waiting-permission'],
  ['a finish', () => begun().log('ended', 't', FINISHED), SECOND, 'finished'],
  [
    'a finish with a background command',
    () => begun().log('detached', 't', { task: 'x', kind: 'command' }).log('ended', 't', FINISHED),
    30 * SECOND,
    'finished',
  ],
])('%s alerts once it has settled, and not before', (_name, start, settling, state) => {
  const story = start().pass(settling - 1);
  expect(story.outcome()).toEqual([state, []]);
  expect(story.pass(1).outcome()).toEqual([state, [state]]);
});

test('an answer in a format with end markers is never taken for a finish', () => {
  expect(
    begun()
      .log('output', 't', {})
      .pass(4 * MINUTE)
      .outcome(),
  ).toEqual(['working', []]);
});

test('time asleep does not count', () => {
  const story = begun()
    .pass(4 * MINUTE)
    .sleep(8 * HOUR);
  expect(story.pass(MINUTE - 1).outcome()).toEqual(['working', []]);
  expect(story.pass(SECOND).outcome()).toEqual(['stopped/silent', ['stopped']]);
});

test('a proven wait outlasts every time rule', () => {
  const story = begun().alive().log('called', 't', bash('c')).status('permission');
  expect(story.pass(3 * DAY).outcome()).toEqual(['waiting-permission', ['waiting-permission']]);
});

test.each([
  ['a person reviews and no process started', true, {}, ['maybe-permission', ['maybe-permission']]],
  ['a model reviews', false, {}, ['working', []]],
  ['the command runs', true, { c: START }, ['working', []]],
])('an escalation where %s', (_name, person, ran, expected) => {
  const story = begun()
    .log('reviewer', 't', { person })
    .log('called', 't', bash('c', { escalated: true }))
    .pass(500);
  expect(
    story
      .see({ type: 'work', work: { at: story.now, ran } })
      .pass(SECOND)
      .outcome(),
  ).toEqual(expected);
});
