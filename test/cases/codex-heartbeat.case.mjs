export default {
  about:
    'A heartbeat automation of the Codex desktop app runs in a thread and decides DONT_NOTIFY; that makes no alert and no reminder.',
  source: 'https://github.com/openai/codex/issues/33100',
  async play({ codex, watch, expect, expectListed, sleep }) {
    const session = codex({ meta: { originator: 'Codex Desktop', source: 'vscode' }, age: 2 * 3600e3 })
      .prompt('Check the depot every hour', 'scheduled_task_setup')
      .finish('I will.');
    session.age = 0;
    await watch();
    const id = '<automation_id>depot-check</automation_id>';
    session.prompt(
      `<heartbeat>\n  ${id}\n  <current_time_iso>${new Date().toISOString()}</current_time_iso>\n  <instructions>Check the depot</instructions>\n</heartbeat>`,
      'automation_heartbeat_scheduled',
    );
    await sleep(1500);
    session.finish(
      `<heartbeat>\n  ${id}\n  <decision>DONT_NOTIFY</decision>\n  <message>Stock is as before.</message>\n</heartbeat>`,
    );
    await expect('after the run', session, { state: 'idle', alerts: [] });
    await expectListed('after the run', session, { reminders: 0 });
  },
};
