import { NOTHING } from '../host';
import type { Host } from '../host';
import { openLink } from '../open-link';

export const warp: Host = {
  name: 'Warp',
  process: /^warp(-terminal)?(\.exe)?$/i,
  program: 'WarpTerminal',
  focus: async ({ env }, tools) =>
    (await openLink(env.WARP_FOCUS_URL, tools)) ? { reached: 'pane', raised: true } : NOTHING,
};
