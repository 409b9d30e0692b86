export default {
  about:
    'A slow Stop hook follows an end_turn while the CLI says busy, and an old version writes text with no stop reason; both are still working 15 s on.',
  source: 'https://github.com/ingo-eichhorst/Irrlicht/issues/1161',
  async play({ claude, watch, expect }) {
    await watch();
    const hooked = claude().prompt('Explain the cart').answer('The cart adds up prices.');
    const old = claude({ version: '2.0.55', open: false })
      .prompt('Fix the cart')
      .answer('I will read it first.', null);
    await expect('behind a Stop hook', hooked, { state: 'working', alerts: [] }, { steady: 15000 });
    await expect('with no stop reason', old, { state: 'working', alerts: [] });
  },
};
