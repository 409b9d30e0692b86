export default {
  about:
    'In an untrusted folder a command that the user allowed for good starts at once and runs long; its process shows that nobody is being asked.',
  source: 'https://github.com/rullerzhou-afk/clawd-on-desk/pull/571',
  async play({ codex, watch, expect }) {
    await watch();
    const cmd = 'sleep 60; echo passed';
    const session = codex({ context: { approval_policy: 'untrusted' } })
      .prompt('Run the tests')
      .script(`text(await tools.exec_command(${JSON.stringify({ cmd })}));`);
    session.cli.run(cmd);
    await expect('while it runs', session, { state: 'working', alerts: [] }, { steady: 10000 });
  },
};
