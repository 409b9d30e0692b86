export default {
  about:
    'A heartbeat decides NOTIFY, and in another thread an answer only explains the word DONT_NOTIFY; both alert once.',
  source: 'https://github.com/openai/codex/issues/42456',
  async play({ codex, watch, expect, sleep }) {
    await watch();
    const meta = { originator: 'Codex Desktop', source: 'vscode' };
    const id = '<automation_id>depot-check</automation_id>';
    const beat = codex({ meta }).prompt(
      `<heartbeat>\n  ${id}\n  <instructions>Check the depot</instructions>\n</heartbeat>`,
      'automation_heartbeat_scheduled',
    );
    const chat = codex({ meta }).prompt('How do I keep an automation quiet?', 'composer');
    await sleep(1500);
    beat.finish(
      `<heartbeat>\n  ${id}\n  <decision>NOTIFY</decision>\n  <message>Boxes have run out.</message>\n</heartbeat>`,
    );
    chat.finish('Have it answer with <decision>DONT_NOTIFY</decision> when nothing has changed.');
    await expect('the heartbeat', beat, { state: 'finished', alerts: ['finished'] });
    await expect('the chat', chat, { state: 'finished', alerts: ['finished'] });
  },
};
