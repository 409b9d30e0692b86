export default {
  about:
    'The user asks Claude to watch a build with the Monitor tool; that turn alerts once, and the turns that its events wake make no alert.',
  source: 'https://github.com/ingo-eichhorst/Irrlicht/issues/1982',
  async play({ claude, watch, expect, sleep }) {
    await watch();
    const session = claude()
      .prompt('Watch the build')
      .call('Monitor', {
        command: './build.sh',
        description: 'Build steps',
        timeout_ms: 300000,
        persistent: false,
      })
      .result('Started.', { taskId: 'b7k2m9x4q', timeoutMs: 300000, persistent: false })
      .finish('I am watching it.', 'shell');

    async function event(line) {
      await sleep(3000);
      const content = `<task-notification>\n<task-id>b7k2m9x4q</task-id>\n<summary>Monitor event: "Build steps"</summary>\n<event>${line}</event>\n</task-notification>`;
      session
        .note({ type: 'queue-operation', operation: 'enqueue', content })
        .note({ type: 'queue-operation', operation: 'dequeue' })
        .prompt(content, {
          origin: { kind: 'task-notification', producer: 'session-task' },
          promptSource: 'system',
          rowSource: 'recorded',
          turnOrigin: 'task_notification',
        });
      await sleep(900);
      session.finish('The build goes on.', 'shell');
    }

    for (const line of ['fetched', 'compiled', 'linked']) await event(line);
    // The one alert may be held for 30 s, as for any background command.
    await expect('after three events', session, { alerts: ['finished'] }, { within: 35000 });
    await event('packed');
    await expect('after a fourth', session, { state: /finished|idle/, alerts: ['finished'] });
  },
};
