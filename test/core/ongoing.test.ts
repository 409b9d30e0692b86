import { expect, test } from 'vitest';
import { ongoingSessions } from '../../src/core/ongoing';
import { FINISHED, Story } from '../support/core';

const ongoingIn = (story) => [...ongoingSessions(story.world).keys()];

test('an open session is ongoing even when it has finished, and until its process ends', () => {
  const story = new Story().alive().log('began', 't1').log('ended', 't1', FINISHED);
  expect(ongoingIn(story)).toEqual(['p:a']);
  expect(ongoingIn(story.died())).toEqual([]);
});

test('a session whose process is not known is ongoing only during a turn', () => {
  const story = new Story().log('began', 't1');
  expect(ongoingIn(story)).toEqual(['p:a']);
  expect(ongoingIn(story.log('ended', 't1', FINISHED))).toEqual([]);
});
