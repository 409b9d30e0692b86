import { terminalsOf } from '../owners/runners';
import type { Provider } from '../provider';
import { OUTLINE } from './outline';
import { opencodePlugin } from './plugin';
import { ROOT } from './databases';
import { PROGRAM } from './program';
import { OpenCodeSource } from './source';

export const opencode: Provider = {
  id: 'opencode',
  name: 'OpenCode',
  outline: OUTLINE,
  root: ROOT,
  open: (context) => new OpenCodeSource(context),
  hooks: opencodePlugin,
  terminals: terminalsOf(PROGRAM),
  resume: ({ session }) => ['opencode', '--session', session],
};
