export default {
  about:
    'The user brings an old Claude session into Codex with /import; the copied turns are history, and make no alert and no reminder.',
  source: 'https://github.com/vakovalskii/codbash/pull/220',
  async play({ codex, home, watch, expect, expectListed }) {
    await watch();
    const copy = codex({
      open: false,
      meta: { source: 'vscode', thread_source: undefined, history_mode: 'legacy' },
    });
    // Every row is dated now. Only these fields keep the true time.
    const then = Math.floor(Date.now() / 1000) - 3 * 86400;
    copy.turn = 'external-import-turn-1';
    copy
      .event('task_started', { turn_id: copy.turn, started_at: then })
      .event('user_message', { message: 'Explain the cart' })
      .message('user', 'Explain the cart')
      .event('agent_message', { message: 'It adds up prices.', phase: null })
      .message('assistant', 'It adds up prices.')
      .event('agent_message', { message: '<EXTERNAL SESSION IMPORTED>', phase: null })
      .complete(null, { started_at: then, completed_at: then });
    home.write('.codex/external_agent_session_imports.json', {
      records: [
        {
          imported_thread_id: copy.id,
          imported_at: Math.floor(Date.now() / 1000),
          title: 'Explain the cart',
        },
      ],
    });
    await expect('after the import', copy, { state: /idle|none/, alerts: [] }, { steady: 8000 });
    await expectListed('after the import', copy, { reminders: 0 });
  },
};
