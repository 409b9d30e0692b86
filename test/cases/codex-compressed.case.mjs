export default {
  about:
    'The user has compression on, and Codex has replaced a 10-day-old rollout with a .jsonl.zst; `status --all` still lists that session.',
  source: 'https://github.com/PixelPaw-Labs/codex-trace/pull/212',
  async play({ codex, home, watch, expectListed }) {
    const session = codex({ open: false, age: 10 * 86400e3 })
      .prompt('Explain the cart')
      .finish('It counts items.')
      .compress();
    home.append('.codex/session_index.jsonl', {
      id: session.id,
      thread_name: 'Cart tour',
      updated_at: session.rows.at(-1).timestamp,
    });
    await watch();
    await expectListed(
      'with --all',
      session,
      { rows: 1, state: 'idle', title: 'Cart tour', reminders: 0 },
      { all: true },
    );
    await expectListed('without', session, { rows: 0 });
  },
};
