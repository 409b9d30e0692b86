export default {
  about:
    'The user opens a session on 2.1.143 with /goal, which looks like a local command but starts a turn; the goal names the session, and its end alerts once.',
  source:
    'https://github.com/ingo-eichhorst/Irrlicht/tree/344d00e/replaydata/agents/claudecode/scenarios/2-7_autonomous-loop',
  async play({ claude, watch, expect, sleep }) {
    await watch();
    const session = claude({ version: '2.1.143' });
    const condition = 'The cart has a comment';
    const goal = (fields) =>
      session.row({ type: 'attachment', attachment: { type: 'goal_status', condition, ...fields } });
    goal({ met: false, sentinel: true })
      .status('busy')
      .command('goal', condition, `Goal set: ${condition}`)
      .user(`Work until this holds: ${condition}`, { isMeta: true });
    await expect('while the goal runs', session, { state: 'working' });
    session.answer('The comment is there already.');
    await sleep(1500);
    goal({ met: true })
      .system('stop_hook_summary', { hookErrors: [], preventedContinuation: false })
      .system('turn_duration', { durationMs: 4000 })
      .status('idle');
    await expect('once it is met', session, {
      state: 'finished',
      alerts: ['finished'],
      title: /.*The cart has a comment/,
    });
  },
};
