export default {
  about:
    'The user asks a lead for a teammate in a tmux pane; the teammate has no row or alert, and the lead finishes once, when both are done.',
  source: 'https://github.com/mlz11/ClaudeNotifier/issues/39',
  async play({ claude, home, watch, expect, expectListed, sleep }) {
    await watch();
    const lead = claude();
    const team = `session-${lead.id.slice(0, 8)}`;
    const agentId = `auditor@${team}`;
    const roster = (isActive) =>
      home.write(`.claude/teams/${team}/config.json`, {
        name: team,
        leadAgentId: `team-lead@${team}`,
        leadSessionId: lead.id,
        leadProcess: { pid: lead.cli.pid },
        members: [
          {
            agentId: `team-lead@${team}`,
            name: 'team-lead',
            tmuxPaneId: 'leader',
            backendType: 'in-process',
          },
          { agentId, name: 'auditor', tmuxPaneId: '%1', backendType: 'tmux', isActive },
        ],
      });

    // The lead writes no turn_duration, and says busy for as long as the teammate's pane is open.
    roster(true);
    lead
      .prompt('Have someone audit the prices')
      .call('Agent', { name: 'auditor', description: 'Audit prices', prompt: 'Audit the prices' })
      .result('Started.', {
        status: 'teammate_spawned',
        agentId,
        teammate_id: agentId,
        name: 'auditor',
        team_name: team,
        tmux_pane_id: '%1',
        is_splitpane: true,
      })
      .answer('The auditor has begun.');
    const mate = claude({ open: false, every: { teamName: team, agentName: 'auditor' } });
    mate
      .user('<teammate-message teammate_id="team-lead">\nAudit the prices\n</teammate-message>', {
        rowSource: 'recorded',
      })
      .call('Bash', { command: './test.sh' });
    await expect('while the teammate works', lead, { state: 'working', alerts: [] }, { steady: 8000 });

    mate.result('12 tests passed').finish('The prices are right.');
    roster(false);
    await sleep(300);
    const notice = JSON.stringify({
      type: 'idle_notification',
      from: 'auditor',
      idleReason: 'available',
      result: 'The prices are right.',
    });
    lead.user(
      `From the team:\n<teammate-message teammate_id="auditor" color="blue">\n${notice}\n</teammate-message>`,
      { rowSource: 'recorded' },
    );
    await sleep(1500);
    lead.answer('The audit found nothing.');
    await expect(
      'the lead, at the end',
      lead,
      { state: 'finished', alerts: ['finished'] },
      { within: 15000 },
    );
    await expect('the teammate', mate, { alerts: [] });
    await expectListed('the teammate', mate, { rows: 0 });
  },
};
