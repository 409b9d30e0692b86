import { expect, test } from 'vitest';
import { Matcher } from '../../src/providers/owners/candidates';

/** For each launch, the start times of the processes that could be running its session. */
function candidatesOf(starts, launchTimes) {
  const runners = starts.map((startedAt) => ({ startedAt, command: 'gemini', folder: '/shop' }));
  const launches = launchTimes.map((at) => ({ at, folder: '/shop' }));
  const matcher = new Matcher(runners, launches, 'linux');
  return launches.map((launch) =>
    matcher.candidates({ session: 'id', launch, activeAt: 60_000 }).runners.map((each) => each.startedAt),
  );
}

test.each([13_220, 14_999])(
  "a process that starts just after another's session began at %i is not taken for its owner",
  (began) => {
    expect(candidatesOf([10_000, 15_000], [began, 18_800])).toEqual([[10_000], [15_000]]);
  },
);

test('two processes that start before either session may each run both', () => {
  const both = [10_000, 11_000];
  expect(candidatesOf(both, [13_200, 14_000])).toEqual([both, both]);
});

test('a session that seems to begin just before its only process still belongs to it', () => {
  expect(candidatesOf([10_000], [9_500])).toEqual([[10_000]]);
});
