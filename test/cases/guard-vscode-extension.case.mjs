export default {
  about:
    "The user sends a prompt from Claude's VS Code extension with a file open; the title is the prompt alone, and the finish alerts though no origin says human.",
  source: 'https://github.com/entireio/cli/issues/1423',
  async play({ claude, watch, expect, sleep }) {
    await watch();
    const blocks = ['<ide_opened_file>cart.js is open.</ide_opened_file>', 'Explain the cart'].map(
      (text) => ({ type: 'text', text }),
    );
    const session = claude({ entrypoint: 'claude-vscode' }).prompt(blocks, {
      promptSource: 'sdk',
      rowSource: 'local',
      turnOrigin: 'sdk',
    });
    await sleep(1000);
    session.answer('The cart adds up prices.').status('idle');
    await expect('after the answer', session, {
      state: 'finished',
      title: 'Explain the cart',
      alerts: ['finished'],
    });
  },
};
