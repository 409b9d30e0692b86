export default {
  about:
    'On 2.1.104, with no status file and no turn_duration, the user gets an answer whose stop reason is end_turn; it reads finished within 10 s.',
  source:
    'https://github.com/ingo-eichhorst/Irrlicht/tree/344d00e/replaydata/agents/claudecode/regressions/16-ask-user-question-issue-150',
  async play({ claude, watch, expect }) {
    await watch();
    const session = claude({ version: '2.1.104', open: false })
      .prompt('Explain the cart')
      .call('Read', { file_path: 'cart.js' });
    await expect('in the turn', session, { state: 'working' });
    session.result('export const total = 0;').answer('The cart adds up prices.');
    await expect('after the answer', session, { state: 'finished', alerts: ['finished'] }, { within: 10000 });
  },
};
