import * as z from 'zod';
import type { RunResult } from '../../system/run';
import type { Host, Tools } from '../host';
import { parsed } from '../output';
import { programOf } from '../site';
import type { Site } from '../site';

const focusable = { is_focused: z.boolean() };
const tree = z.array(
  z.object({
    ...focusable,
    tabs: z.array(z.object({ ...focusable, windows: z.array(z.object({ ...focusable, id: z.number() })) })),
  }),
);

/** Through a socket file only: `listen_on` may also name a network address. */
async function remote(site: Site, tools: Tools, ...args: string[]): Promise<RunResult | undefined> {
  const { KITTY_LISTEN_ON: socket, KITTY_WINDOW_ID: id = '' } = site.env;
  if (!socket?.startsWith('unix:') || !/^\d+$/.test(id)) return undefined;
  return tools.run(programOf('kitty', site, tools), ['@', '--to', socket, ...args]);
}

export const kitty: Host = {
  name: 'kitty',
  process: /^kitty$/,

  async focus(site, tools) {
    const result = await remote(
      site,
      tools,
      'focus-window',
      '--match',
      `id:${site.env.KITTY_WINDOW_ID ?? ''}`,
    );
    if (result?.ok) return { reached: 'pane' };
    return {
      reached: 'nothing',
      note: 'For the exact pane, set allow_remote_control and listen_on in kitty.conf.',
    };
  },

  async selected(site, tools) {
    const result = await remote(site, tools, 'ls');
    const inFocus = <T extends { is_focused: boolean }>(items: T[]): T[] =>
      items.filter((item) => item.is_focused);
    const frames = result && parsed(result, tree);
    const windows =
      frames &&
      inFocus(frames)
        .flatMap(({ tabs }) => inFocus(tabs))
        .flatMap((tab) => inFocus(tab.windows));
    return windows?.some(({ id }) => String(id) === site.env.KITTY_WINDOW_ID);
  },
};
