export default {
  about:
    "The user types /review; the turn starts under the reviewer's id and ends under its root_turn_id, and that end is a finish which alerts once.",
  source: 'https://github.com/jeremy0dell/station/issues/106',
  async play({ codex, watch, expect, expectListed }) {
    await watch();
    const session = codex();
    const root_turn_id = (session.turn = session.newTurnId());
    session.item({
      type: 'EnteredReviewMode',
      target: { type: 'custom', instructions: 'Look at the cart' },
      user_facing_hint: 'Look at the cart',
    });
    const reviewer = codex({
      open: false,
      meta: {
        session_id: session.id,
        parent_thread_id: session.id,
        source: { subagent: 'review' },
        thread_source: 'subagent',
      },
    }).prompt('Look at the cart', null);
    const turn_id = reviewer.turn;
    session
      .event('task_started', {
        turn_id,
        root_turn_id,
        turn_attribution: { turn_id, turn_trigger: null, parent_turn_id: root_turn_id, root_turn_id },
      })
      .row('event_msg', reviewer.rows.at(-1).payload);
    await expect('during the review', session, { state: 'working' });

    const review_output = { findings: [], overall_explanation: 'The cart is sound.' };
    reviewer.finish(JSON.stringify(review_output));
    session
      .item({ type: 'ExitedReviewMode', review_output })
      .answer('The cart is sound.')
      .complete(null, { root_turn_id });
    await expect('after it', session, { state: 'finished', alerts: ['finished'] });
    await expectListed('the reviewer', reviewer, { rows: 0 });
  },
};
