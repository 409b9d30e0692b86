export default {
  about:
    'The user sends a prompt from the Codex extension with IDE context on; the title is what follows "## My request:", not the context.',
  source: 'https://github.com/farion1231/cc-switch/pull/3593',
  async play({ codex, watch, expect }) {
    await watch();
    const session = codex({ meta: { originator: 'codex_vscode', source: 'vscode' } })
      .prompt(
        '# Context from my IDE setup:\n\n## Active file: cart.js\n\n## Open tabs:\n- cart.js: cart.js\n\n## My request:\nRound the total to cents\n',
      )
      .finish('It is rounded now.');
    await expect('after the turn', session, { state: 'finished', title: 'Round the total to cents' });
  },
};
