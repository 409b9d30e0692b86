import { describe, expect, test } from 'vitest';
import { DAY, HOUR, MINUTE, SECOND } from '../../src/core/time-rules';
import { bash, FINISHED, START, Story } from '../support/core';

const begun = () => new Story().alive().log('began', 't1').pass(SECOND);
const WAIT = 'waiting-permission';

describe('a finish is a lease', () => {
  test('followed at once by a new turn, it never alerts', () => {
    const story = begun().log('ended', 't1', FINISHED).pass(200).log('began', 't2');
    expect(story.pass(MINUTE).outcome()).toEqual(['working', []]);
    expect(story.reminder()).toBeUndefined();
  });

  test.each([
    ['before', -0.5],
    ['after', 5],
  ])('observed after the next prompt, split %s it in the log, it is ignored', (_place, offset) => {
    const story = begun().log('began', 't2');
    story.log('ended', 't1', { ...FINISHED, seq: story.seq - 1 + offset });
    expect(story.pass(MINUTE).outcome()).toEqual(['working', []]);
  });

  test('model output revokes it and withdraws its reminder', () => {
    const story = begun()
      .log('ended', 't1', FINISHED)
      .pass(2 * SECOND)
      .log('output', 't1');
    expect(story.outcome()).toEqual(['working', ['finished']]);
    expect(story.reminder()).toBeUndefined();
  });

  test('a late result or a title does not', () => {
    const story = begun()
      .log('ended', 't1', FINISHED)
      .pass(2 * SECOND)
      .log('returned', 't1', { call: 'c' });
    story.see({ type: 'details', details: { generatedTitle: 'Title' } });
    expect(story.pass(MINUTE).outcome()).toEqual(['finished', ['finished']]);
  });

  test('a busy spell that starts no turn does not repeat its alert', () => {
    const story = begun()
      .log('ended', 't1', FINISHED)
      .pass(2 * SECOND)
      .status('busy')
      .pass(6 * SECOND);
    expect(story.outcome()[0]).toBe('working');
    expect(story.status('idle').pass(MINUTE).outcome()).toEqual(['finished', ['finished']]);
  });

  test('it is held while a subagent runs', () => {
    const story = begun().log('began', 's1', { thread: 'child' }).log('ended', 't1', FINISHED).pass(MINUTE);
    expect(story.outcome()).toEqual(['working', []]);
    expect(
      story
        .log('ended', 's1', { ...FINISHED, thread: 'child' })
        .pass(SECOND)
        .outcome(),
    ).toEqual(['finished', ['finished']]);
  });
});

describe('no news', () => {
  test.each([
    ['an interruption', (story) => story.log('ended', 't1', { outcome: 'interrupted' })],
    ['an Esc that writes nothing', (story) => story.status('idle')],
    ['the same, then a menu', (story) => story.status('idle').pass(SECOND).status('dialog')],
    ['the same, then a quit', (story) => story.status('idle').pass(SECOND).died()],
    ["the user's own command", (story) => story.log('ended', 't1', { ...FINISHED, quiet: true })],
    [
      'a headless finish',
      (story) => story.see({ type: 'details', details: { headless: true } }).log('ended', 't1', FINISHED),
    ],
    [
      'a finish that a fork copied',
      (story) => story.log('began', 't2', { copied: true }).log('ended', 't2', FINISHED),
    ],
    [
      'a finish and a local command',
      (story) => story.log('ended', 't1', FINISHED).pass(100).log('attended', 't1'),
    ],
  ])('%s', (_name, happen) => {
    expect(happen(begun()).pass(HOUR).outcome()).toEqual(['idle', []]);
  });
});

describe('waits', () => {
  const hook = (story) =>
    story.see({ type: 'hook', thread: 'main', report: { activity: 'permission', at: story.now } });

  test('later sources join the reminder that the first one made', () => {
    const story = hook(begun().log('called', 't1', bash('c')));
    const id = story.reminder();
    expect(story.pass(SECOND).status('permission').pass(SECOND).outcome()).toEqual([WAIT, [WAIT]]);
    expect(story.reminder()).toBe(id);
  });

  test('two prompts in one turn are two reminders, and acknowledging the first leaves the second', () => {
    const story = begun().log('called', 't1', bash('c')).status('permission').pass(SECOND);
    const first = story.reminder();
    expect(story.acknowledge().outcome()).toEqual([WAIT, [WAIT]]);
    expect(story.status('permission').pass(SECOND).outcome()).toEqual([WAIT, [WAIT, WAIT]]);
    expect([first, undefined]).not.toContain(story.reminder());
  });

  test('a wait reported before its own prompt is written alerts once', () => {
    const story = begun()
      .log('ended', 't1', { outcome: 'interrupted' })
      .pass(SECOND)
      .status('permission')
      .pass(2 * SECOND);
    expect(
      story
        .log('began', 't2', { at: story.now - 3 * SECOND })
        .pass(SECOND)
        .outcome(),
    ).toEqual([WAIT, [WAIT]]);
  });

  test('a daemon that drops out and comes back repeats nothing', () => {
    const story = begun()
      .log('called', 't1', bash('c'))
      .status('permission', { source: 'daemon' })
      .pass(SECOND);
    story.see({ type: 'status', thread: 'main', status: null }).pass(SECOND);
    expect(story.status('permission', { source: 'daemon', found: true }).pass(SECOND).outcome()).toEqual([
      WAIT,
      [WAIT],
    ]);
  });
});

describe('a turn dies with its process', () => {
  test('even if another reopens the session', () => {
    const story = begun().status('busy').died().pass(MINUTE).alive(2).status('idle');
    expect(story.pass(MINUTE).outcome()).toEqual(['stopped/exited', ['stopped']]);
  });

  test('even if only the new process was ever seen', () => {
    const story = new Story().log('began', 't1').pass(MINUTE).alive(2).status('idle');
    expect(story.pass(SECOND).outcome()).toEqual(['stopped/exited', ['stopped']]);
  });
});

describe('restarts', () => {
  const turn = (story, id) => [story.event('began', id), story.event('ended', id, FINISHED)];

  test('replayed records raise no alert, and keep the reminder and its acknowledgement', () => {
    const story = new Story();
    const records = [...turn(story, 't1'), ...turn(story, 't2')];
    const id = story.see(records).pass(SECOND).reminder();
    expect(story.restart(MINUTE).see(records).pass(MINUTE).outcome()).toEqual(['finished', ['finished']]);
    expect(story.reminder()).toBe(id);
    expect(story.acknowledge().restart(MINUTE).see(records).pass(MINUTE).outcome()).toEqual([
      'idle',
      ['finished'],
    ]);
    expect(story.summaries).toEqual([]);
  });

  test.each([
    [HOUR, 'finished', [['p:a', 'p:b']]],
    [2 * DAY, 'idle', []],
  ])('what ended %i ms before a restart is %s, in one summary at most', (age, state, summaries) => {
    const story = new Story().pass(MINUTE);
    const written = ['a', 'b'].map((session) => ({ session, evidence: turn(story, 't') }));
    story.restart(age);
    const inputs = written.map(({ session, evidence }) => story.withEvidence(evidence, session));
    expect(
      story
        .input(...inputs)
        .pass(MINUTE)
        .outcome(),
    ).toEqual([state, []]);
    expect(story.summaries).toEqual(summaries);
  });

  test.each([
    [59 * MINUTE, true, 'finished'],
    [61 * MINUTE, true, 'idle'],
    [MINUTE, false, 'idle'],
  ])('at the first launch a finish %i ms old (open: %s) is %s', (age, open, state) => {
    const story = new Story();
    const records = turn(story, 't').map((event) => ({ ...event, at: START - age }));
    const presence = { type: 'presence', presence: open ? { alive: true, pid: 1, startedAt: 0 } : null };
    expect(
      story
        .see([presence, ...records])
        .pass(MINUTE)
        .outcome(),
    ).toEqual([state, []]);
  });

  test('a wait that is live at launch alerts, however old', () => {
    const story = new Story();
    const status = { source: 'state-file', activity: 'answer', since: START - 3 * DAY };
    story.see([
      { type: 'presence', presence: { alive: true, pid: 1, startedAt: 0 } },
      { type: 'status', thread: 'main', status },
    ]);
    expect(story.pass(SECOND).outcome()).toEqual(['waiting-answer', ['waiting-answer']]);
  });
});

describe('news of a whole root', () => {
  const fail = (story, session, turn, ending) =>
    story.log('began', turn, {}, session).log('ended', turn, ending, session).pass(SECOND);

  test('a limit and its reset alert once, and each session keeps its reminder', () => {
    const story = new Story();
    for (const session of ['a', 'b']) fail(story, session, 't', { outcome: 'limit', resetsAt: START + HOUR });
    expect(story.outcome('b')).toEqual(['limited', ['limited']]);
    expect(story.pass(2 * HOUR).outcome('b')).toEqual(['stopped/limit-reset', ['limited', 'stopped']]);
    expect([story.reminder('a'), story.reminder('b')]).not.toContain(undefined);
  });

  test('a sign-in alerts again only after a reply has succeeded', () => {
    const story = new Story();
    for (const session of ['a', 'b']) fail(story, session, 't1', { outcome: 'auth' });
    expect(story.alerts).toEqual(['signed-out']);
    story.log('began', 't2').log('output', 't2').pass(SECOND);
    expect(fail(story, 'b', 't2', { outcome: 'auth' }).alerts).toEqual(['signed-out', 'signed-out']);
  });
});

test('an archived session comes back with a new turn', () => {
  const story = begun()
    .log('ended', 't1', FINISHED)
    .input({ type: 'mark', key: 'p:a', marks: { archivedAtTurn: 't1' } });
  expect(story.pass(MINUTE).outcome()).toEqual(['archived', []]);
  expect(story.log('began', 't2').outcome()).toEqual(['working', []]);
});

test('a prompt that follows another at once has waited only since its own start', () => {
  const story = new Story().alive().log('began', 't1').log('called', 't1', bash('c1')).status('permission');
  story.pass(60_000).status('permission');
  expect(story.tracked().shown.since).toBe(story.now);
});
