import * as z from 'zod';
import type { RunResult } from '../../system/run';
import { NOTHING } from '../host';
import type { Host, Tools } from '../host';
import { parsed } from '../output';
import { programOf } from '../site';
import type { Site } from '../site';

const panes = z.array(z.object({ pane_id: z.number(), tty_name: z.string().nullish() }));
const clients = z.array(z.object({ focused_pane_id: z.number().nullish() }));

function cli(site: Site, tools: Tools, ...args: string[]): Promise<RunResult> {
  const { WEZTERM_UNIX_SOCKET } = site.env;
  const env = WEZTERM_UNIX_SOCKET ? { WEZTERM_UNIX_SOCKET } : undefined;
  return tools.run(programOf('wezterm', site, tools), ['cli', '--no-auto-start', ...args], { env });
}

async function paneOf(site: Site, tools: Tools): Promise<number | undefined> {
  const all = parsed(await cli(site, tools, 'list', '--format', 'json'), panes) ?? [];
  const byTty = all.find((pane) => site.tty && pane.tty_name === site.tty);
  return (byTty ?? all.find((pane) => String(pane.pane_id) === site.env.WEZTERM_PANE))?.pane_id;
}

export const wezterm: Host = {
  name: 'WezTerm',
  process: /^wezterm/i,
  program: 'WezTerm',

  async focus(site, tools) {
    const pane = await paneOf(site, tools);
    return pane !== undefined && (await cli(site, tools, 'activate-pane', '--pane-id', String(pane))).ok
      ? { reached: 'pane' }
      : NOTHING;
  },

  async selected(site, tools) {
    const pane = await paneOf(site, tools);
    if (pane === undefined) return undefined;
    return parsed(await cli(site, tools, 'list-clients', '--format', 'json'), clients)?.some(
      (client) => client.focused_pane_id === pane,
    );
  },
};
