export default {
  about:
    'The user types a prompt in Zed, whose adapter drives Claude through the SDK and marks the prompt as human; the finish alerts once.',
  source: 'https://github.com/anthropics/claude-code/issues/84421',
  async play({ claude, watch, expect }) {
    await watch();
    const session = claude({ entrypoint: 'sdk-ts' }).prompt([{ type: 'text', text: 'Explain the cart' }], {
      origin: { kind: 'human' },
      promptSource: 'sdk',
      turnOrigin: 'human',
    });
    await expect('in the turn', session, { state: 'working' });
    // No turn_duration comes through the SDK. The process stays for the next prompt.
    session.answer('The cart adds up prices.').status('idle');
    await expect('after the answer', session, { state: 'finished', alerts: ['finished'] });
  },
};
