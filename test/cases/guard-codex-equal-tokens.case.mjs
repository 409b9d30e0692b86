export default {
  about:
    'Two subagents that copy nothing each spend the same number of tokens on work of their own; both count.',
  source: 'https://github.com/junhoyeo/tokscale/issues/679',
  async play({ codex, watch, expectTokens }) {
    await watch();
    const parent = codex({ version: '0.137.0' }).prompt('Audit both shops').spend(1000);
    const meta = {
      thread_source: 'subagent',
      source: { subagent: { thread_spawn: { parent_thread_id: parent.id, depth: 1 } } },
    };
    for (const shop of ['north', 'south'])
      codex({ version: '0.137.0', open: false, meta })
        .prompt(`Audit the ${shop} shop`)
        .finish('It is sound.', 700);
    await expectTokens('all three', 'codex', 1000 + 700 + 700);
  },
};
