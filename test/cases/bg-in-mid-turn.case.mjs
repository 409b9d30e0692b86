import { randomUUID } from 'node:crypto';

export default {
  about:
    'The user types /bg while a command runs; nothing has stopped, and the session that carries the turn on is listed, works and finishes once.',
  source: 'https://github.com/anthropics/claude-code/issues/82489',
  async play({ claude, home, watch, expect, expectListed, sleep }) {
    await watch();
    const before = claude().prompt('Run the tests');
    const [prompt] = before.rows;
    before.call('Bash', { command: './test.sh' });
    await expect('before /bg', before, { state: 'working' });

    const id = randomUUID();
    const jobId = id.slice(0, 8);
    home.write(`.claude/jobs/${jobId}/state.json`, {
      state: 'working',
      tempo: 'active',
      template: 'bg',
      sessionId: id,
      movedFromSessionId: before.id,
    });
    before.note({ type: 'continued-in', continuedInSessionId: id }).exit();
    await sleep(400);
    // The prompt is copied with its uuid, time and turnPromptId, but no promptId. The open call is left behind.
    const after = claude({
      id,
      every: { sessionKind: 'bg' },
      state: { kind: 'bg', jobId, unwatched: true },
    }).status('busy');
    after.row({ ...prompt, promptId: undefined });
    await expect('the new session', after, { state: 'working', alerts: [] });

    after.finish('All tests pass.');
    await expect('the new session, at the end', after, { state: 'finished', alerts: ['finished'] });
    await expect('the old session', before, { alerts: [] });
    await expectListed('the old session', before, { state: /idle|archived|none/, reminders: 0 });
  },
};
