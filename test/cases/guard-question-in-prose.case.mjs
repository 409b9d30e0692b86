export default {
  about:
    'Each CLI ends its answer with a question in prose; nothing blocks, so each has finished and alerts once.',
  source:
    'https://github.com/ingo-eichhorst/Irrlicht/tree/344d00e/replaydata/agents/codex/regressions/agent-question-pending',
  async play({ claude, codex, watch, expect, sleep }) {
    await watch();
    const sessions = { Claude: claude().prompt('Add a discount'), Codex: codex().prompt('Add a discount') };
    await sleep(1000);
    for (const [name, session] of Object.entries(sessions)) {
      session.finish('The discount is in. Should it apply to shipping too?');
      await expect(name, session, { state: 'finished', alerts: ['finished'] });
    }
  },
};
