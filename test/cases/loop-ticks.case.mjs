export default {
  about:
    'The user starts /loop 1m; that turn alerts once, quiet ticks make no alert, and a permission prompt in a tick alerts at once.',
  source: 'https://github.com/benfriebe/nex/issues/41',
  async play({ claude, watch, expect, sleep }) {
    await watch();
    const job = { cron: '* * * * *', prompt: 'Check the queue' };
    const session = claude()
      .prompt(
        '<command-message>loop</command-message>\n<command-name>/loop</command-name>\n<command-args>1m Check the queue</command-args>',
      )
      .call('CronCreate', { ...job, recurring: true })
      .result('Scheduled.', {
        id: '5c1e90ab',
        recurring: true,
        durable: false,
        nextFireAt: Date.now() + 60000,
      })
      .finish('I will check every minute.');
    await expect('the turn that was asked for', session, { state: 'finished', alerts: ['finished'] });

    async function tick() {
      session.system('scheduled_task_fire', { taskId: '5c1e90ab', ...job }).prompt(job.prompt, {
        isMeta: true,
        promptSource: 'system',
        rowSource: 'recorded',
        wakeupSource: 'schedule_wakeup',
        scheduledTaskId: '5c1e90ab',
        turnOrigin: 'scheduled',
      });
      await sleep(1000);
    }

    for (const answer of ['The queue is empty.', 'Still empty.']) {
      await tick();
      session.finish(answer);
      await sleep(3000);
    }
    await expect('after two ticks', session, { state: /finished|idle/, alerts: ['finished'] });
    await tick();
    session.askPermission('./requeue.sh');
    await expect('a prompt in the third', session, {
      state: 'waiting-permission',
      alerts: ['finished', 'waiting-permission'],
    });
  },
};
