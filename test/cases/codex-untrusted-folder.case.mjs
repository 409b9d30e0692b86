export default {
  about:
    'The user opens an untrusted folder with --no-daemon, and Codex asks about a plain command; no process starts, so it may be waiting for permission.',
  source: 'https://github.com/rullerzhou-afk/clawd-on-desk/pull/571',
  async play({ codex, watch, expect }) {
    await watch();
    const session = codex({ context: { approval_policy: 'untrusted' } })
      .prompt('Deploy it')
      .script('text(await tools.exec_command({"cmd":"./deploy.sh","yield_time_ms":30000}));');
    await expect('at the prompt', session, { state: 'maybe-permission', alerts: ['maybe-permission'] });
    session.result('deployed').finish('It is live.');
    await expect('at the end', session, { state: 'finished', alerts: ['maybe-permission', 'finished'] });
  },
};
