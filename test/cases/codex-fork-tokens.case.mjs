export default {
  about:
    "The user forks a thread in the Codex desktop app, and the fork begins with the parent's token counts under new times; they count once.",
  source: 'https://github.com/ccusage/ccusage/issues/1370',
  async play({ codex, watch, expectTokens }) {
    const desktop = { originator: 'Codex Desktop', source: 'vscode' };
    const parent = codex({ version: '0.142.0', open: false, meta: desktop, age: 600e3 });
    parent
      .prompt('Explain the cart')
      .finish('It counts items.', 1000)
      .prompt('Now explain tax')
      .finish('Tax is added last.', 2000);
    await watch();

    const fork = codex({ version: '0.142.0', meta: { ...desktop, forked_from_id: parent.id } });
    for (const { type, payload } of parent.rows)
      if (type === 'session_meta' || payload.type === 'token_count') fork.row(type, payload);
    fork.spent = parent.spent;
    fork.prompt('Add a discount').finish('Discount added.', 500);
    await expectTokens('parent and fork', 'codex', 1000 + 2000 + 500);
  },
};
