import type { Provider } from '../provider';
import { CodexLive } from './live';
import { codexLogs } from './logs';

export const codex: Provider = {
  id: 'codex',
  name: 'Codex',
  rootVariable: 'CODEX_HOME',
  rootFolder: '.codex',
  logs: codexLogs,
  openLive: (context) => new CodexLive(context),
  isHelper: ({ name, command }) => /code-mode|pid-update-loop/.test(command ?? name),
};
