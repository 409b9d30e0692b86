import fc from 'fast-check';
import { expect, test } from 'vitest';
import { SOAKING } from '../soak/share';
import { bash, Story } from '../support/core';

const RUNS = { seed: 20261225, numRuns: SOAKING ? 300 : 50 };
const ACTS = [
  'prompt',
  'answer',
  'call',
  'ask',
  'result',
  'finish',
  'limit',
  'esc',
  'subagent',
  'subagent-end',
  'kill',
];
const acts = fc.array(fc.constantFrom(...ACTS), { minLength: 1, maxLength: 14 });

/** What each source reports of each act, the sources being: log, subagent's log, status, hook, process. */
function sourcesOf(act, story, cli) {
  const at = story.now;
  const log = (type, fields?) => story.event(type, `t${cli.turn}`, fields);
  const child = (type, fields?) =>
    story.event(type, `s${cli.child}`, { thread: `child${cli.child}`, ...fields });
  const status = (activity) => [
    { type: 'status', thread: 'main', status: { source: 'state-file', activity, since: at } },
  ];
  const hook = (activity) => [{ type: 'hook', thread: 'main', report: { activity, at } }];
  const presence = (fields) => [{ type: 'presence', presence: fields }];
  switch (act) {
    case 'prompt': {
      cli.turn += 1;
      const reopened = cli.alive ? [] : presence({ alive: true, pid: cli.turn, startedAt: at });
      cli.alive = true;
      return [[log('began'), log('prompted', { text: 'go' })], status('busy'), hook('busy'), reopened];
    }
    case 'answer':
      return [[log('output', {})], status('busy')];
    case 'call':
      return [[log('called', bash(`c${++cli.call}`))], status('busy')];
    case 'ask':
      return [[log('called', bash(`c${++cli.call}`))], status('permission'), hook('permission')];
    case 'result':
      return [[log('returned', { call: `c${cli.call}` })], status('busy')];
    case 'finish':
      return [
        [log('output', { closing: 'maybe' }), log('ended', { outcome: 'finished' })],
        status('idle'),
        hook('ended'),
      ];
    case 'limit':
      return [[log('ended', { outcome: 'limit' })], status('idle')];
    case 'esc':
      return [status('idle')];
    case 'subagent':
      cli.child += 1;
      return [[log('detached', { task: `child${cli.child}`, kind: 'subagent' })], [child('began')]];
    case 'subagent-end':
      return [[log('task-ended', { task: `child${cli.child}` })], [child('ended', { outcome: 'finished' })]];
    default:
      cli.alive = false;
      return [presence({ alive: false, at, witnessed: true })];
  }
}

/** The settled state after each act, and all the alerts. `arrange` decides how an act's evidence arrives. */
function play(script, arrange) {
  const story = new Story();
  const cli = { turn: 0, call: 0, child: 0, alive: false };
  const states = ['prompt', ...script].map((act) => {
    const sources = sourcesOf(cli.alive ? act : 'prompt', story, cli);
    const end = story.now + 3000;
    for (const evidence of arrange(sources)) story.see(evidence).pass(5);
    return story.pass(end - story.now).outcome()[0];
  });
  return { states, alerts: story.alerts };
}

const inOrder = (sources) => sources.flat();

test('the order in which sources are read changes no settled state and no alert', () => {
  const property = fc.property(acts, fc.infiniteStream(fc.nat()), (script, choices) => {
    function interleave(sources) {
      const queues = sources.map((source) => [...source]);
      return sources.flat().map(() => {
        const waiting = queues.filter((queue) => queue.length > 0);
        return waiting[choices.next().value % waiting.length].shift();
      });
    }
    expect(play(script, interleave)).toEqual(play(script, inOrder));
  });
  fc.assert(property, RUNS);
});

test('evidence that comes twice changes no settled state and no alert', () => {
  const property = fc.property(acts, fc.infiniteStream(fc.nat()), (script, choices) => {
    const history = [];
    const repeat = (sources) =>
      inOrder(sources).flatMap((evidence) => {
        if ('seq' in evidence) history.push(evidence);
        const old = history[choices.next().value % history.length];
        return [evidence, evidence, ...(old ? [old] : [])];
      });
    expect(play(script, repeat)).toEqual(play(script, inOrder));
  });
  fc.assert(property, RUNS);
});
