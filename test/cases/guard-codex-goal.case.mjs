export default {
  about:
    'The user sets a /goal in Codex, and none of its turns is marked as typed; it works through them in silence and alerts once, when the goal is complete.',
  source: 'https://github.com/openai/codex/issues/22117',
  async play({ codex, watch, expect, sleep }) {
    await watch();
    const session = codex();
    const goal = (status) =>
      session.event('thread_goal_updated', {
        threadId: session.id,
        goal: { threadId: session.id, objective: 'Make the tests pass', status },
      });
    goal('active').begin('goal');
    for (const answer of ['One test is fixed.', 'Two are fixed.']) {
      await sleep(2000);
      session.finish(answer);
      await sleep(40);
      session.begin('goal');
    }
    await expect('in the third turn', session, { state: 'working', alerts: [] });
    goal('complete').finish('All tests pass.');
    await expect('at the end', session, { state: 'finished', alerts: ['finished'] });
  },
};
