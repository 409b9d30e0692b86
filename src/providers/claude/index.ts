import { ROUND } from '../../core/signs';
import type { Provider } from '../provider';
import { StateFiles } from './live';
import { claudeLogs } from './logs';
import { claudeHooks } from './hooks';
import { claudeUsage } from './usage';

export const claude: Provider = {
  id: 'claude',
  name: 'Claude Code',
  mark: ROUND,
  rootVariable: 'CLAUDE_CONFIG_DIR',
  rootFolder: '.claude',
  logs: claudeLogs,
  hooks: claudeHooks,
  usage: claudeUsage,
  openLive: (context) => new StateFiles(context),
  // A background session runs under a daemon, in nobody's terminal.
  terminals: ({ presence, details }) =>
    Promise.resolve(presence && (presence.alive && details.client !== 'background' ? [presence.pid] : [])),
  resume: ({ session, presence }) =>
    presence?.alive ? ['claude', 'attach', session.slice(0, 8)] : ['claude', '--resume', session],
  emptyPromptColumn: 2,
  isHelper: ({ name }) => name === 'caffeinate',
};
