export default {
  about:
    'The user types /compact a second time and the CLI appends old rows again, with their uuids and times; the turn, title, alerts and tokens stay as they were.',
  source: 'https://github.com/anthropics/claude-code/issues/92089',
  async play({ claude, watch, expect, expectTokens, sleep }) {
    const session = claude({ version: '2.1.260', age: 600e3 });
    session.prompt('Explain the cart').finish('The cart adds up prices.');
    session.age = 500e3;
    session.prompt('Run the tests').call('Bash', { command: './test.sh' }).result('12 tests passed');
    const summarised = [...session.rows];
    session.finish('All tests pass.');
    session.age = 400e3;
    session.compacted('manual').command('compact', '', 'Compacted');
    session.age = 0;
    await watch();
    session.prompt('Now explain tax').finish('Tax is added last.');
    const { turn, title } = await expect('the last real turn', session, {
      state: 'finished',
      alerts: ['finished'],
    });

    session.status('busy');
    await sleep(2000);
    for (const row of summarised) session.row(row);
    session.compacted('manual').command('compact', '', 'Compacted').status('idle');
    await expect('after the second /compact', session, {
      state: /idle|finished/,
      alerts: ['finished'],
      turn,
      title,
    });
    await expectTokens('four replies', 'claude', 4 * 150);
  },
};
