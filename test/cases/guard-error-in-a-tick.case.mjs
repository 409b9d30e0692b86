export default {
  about:
    'A tick of a /loop that the user started hours ago ends in a server error; the session has stopped, and alerts at once.',
  source: 'https://github.com/benfriebe/nex/issues/41',
  async play({ claude, watch, expect, sleep }) {
    const job = { cron: '0 */2 * * *', prompt: 'Check the queue' };
    const session = claude({ age: 2 * 3600e3 })
      .prompt('Check the queue every two hours')
      .call('CronCreate', { ...job, recurring: true })
      .result('Scheduled.', { id: '5c1e90ab', recurring: true })
      .finish('I will.');
    session.age = 0;
    await watch();
    session.system('scheduled_task_fire', { taskId: '5c1e90ab', ...job }).prompt(job.prompt, {
      isMeta: true,
      promptSource: 'system',
      rowSource: 'recorded',
      scheduledTaskId: '5c1e90ab',
      turnOrigin: 'scheduled',
    });
    await sleep(1000);
    const message = {
      role: 'assistant',
      model: '<synthetic>',
      stop_reason: 'stop_sequence',
      content: [{ type: 'text', text: 'The server failed.' }],
    };
    session
      .row({
        type: 'assistant',
        message,
        isApiErrorMessage: true,
        error: 'server_error',
        apiErrorStatus: 500,
      })
      .status('idle');
    await expect('after the error', session, { state: 'stopped', reason: 'error', alerts: ['stopped'] });
  },
};
