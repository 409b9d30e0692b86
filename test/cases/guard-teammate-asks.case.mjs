export default {
  about:
    "A teammate's command needs approval and the prompt shows in the lead's pane; the lead waits for permission and alerts once.",
  source: 'https://github.com/PeonPing/peon-ping/issues/481',
  async play({ claude, home, watch, expect, sleep }) {
    await watch();
    const lead = claude();
    const team = `session-${lead.id.slice(0, 8)}`;
    const agentId = `shipper@${team}`;
    home.write(`.claude/teams/${team}/config.json`, {
      name: team,
      leadSessionId: lead.id,
      members: [{ agentId, name: 'shipper', backendType: 'tmux', isActive: true }],
    });
    lead
      .prompt('Have someone deploy it')
      .call('Agent', { name: 'shipper', description: 'Deploy', prompt: 'Deploy it' })
      .result('Started.', {
        status: 'teammate_spawned',
        agentId,
        teammate_id: agentId,
        name: 'shipper',
        team_name: team,
        is_splitpane: true,
      })
      .answer('The shipper has begun.');
    const mate = claude({ open: false, every: { teamName: team, agentName: 'shipper' } })
      .user('<teammate-message teammate_id="team-lead">\nDeploy it\n</teammate-message>', {
        rowSource: 'recorded',
      })
      .call('Bash', { command: './deploy.sh' });
    await sleep(800);
    lead.status('waiting', { waitingFor: 'permission prompt' });
    await expect('the lead', lead, { state: 'waiting-permission', alerts: ['waiting-permission'] });
    await expect('the teammate', mate, { alerts: [] });
  },
};
