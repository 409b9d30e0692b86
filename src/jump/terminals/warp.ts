import { openLink } from '../open-link';
import { NOTHING, type Terminal } from '../terminal';

export const warp: Terminal = {
  name: 'Warp',
  process: /^warp(-terminal)?(\.exe)?$/i,
  program: 'WarpTerminal',
  focus: async ({ env: { WARP_FOCUS_URL: link = '' } }, tools) =>
    /^warp(preview)?:/.test(link) && (await openLink(link, tools))
      ? { reached: 'pane', raised: true }
      : NOTHING,
};
