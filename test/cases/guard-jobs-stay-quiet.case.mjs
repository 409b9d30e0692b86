export default {
  about:
    'A `claude -p` job and a background program that keeps an SDK session open both answer; no person typed their prompts, so neither alerts.',
  source: 'https://github.com/graykode/abtop/pull/172',
  async play({ claude, watch, expect, sleep }) {
    await watch();
    const origin = { promptSource: 'sdk', rowSource: 'local', turnOrigin: 'sdk' };
    const job = claude({ entrypoint: 'sdk-cli' }).prompt('Run the tests', origin);
    const program = claude({ entrypoint: 'sdk-ts' }).prompt(
      [{ type: 'text', text: 'Summarise the log' }],
      origin,
    );
    await expect('the job', job, { state: 'working' });
    program.answer('Nothing of note.').status('idle');
    job.answer('All tests pass.');
    await sleep(300);
    job.exit();
    await expect('the program', program, { state: 'idle', alerts: [] }, { steady: 6000 });
    await expect('the job, ended', job, { state: 'idle', alerts: [] });
  },
};
