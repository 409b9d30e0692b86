import type { RunResult } from '../../system/run';
import type { Multiplexer, Tools } from '../host';
import { rowsOf } from '../output';
import { programOf } from '../site';
import type { Site } from '../site';

interface Client {
  pid: number;
  tty: string;
  session: string;
  pane: string;
  inputAt: number;
}

interface Found {
  tmux: (args: string[], input?: string) => Promise<RunResult>;
  socket: string;
  pane: string;
  /** The process sits in the pane itself, and not in an editor's terminal inside it. */
  exact: boolean;
  /** A window can be linked into several sessions. */
  sessions: string[];
  /** The last active first. */
  clients: Client[];
}

const PANES = 'pane #{pane_id} #{session_id} #{pane_tty}';
const CLIENTS = 'client #{pane_id} #{session_id} #{client_tty} #{client_pid} #{client_activity}';

/** By tty, as the variables leak into any terminal that was started from a pane. */
export async function findPane(site: Site, tools: Tools): Promise<Found | undefined> {
  const socket = site.env.TMUX?.replace(/,\d+,-?\d+$/, '');
  if (!socket) return undefined;
  const tmux = (args: string[], input?: string): Promise<RunResult> =>
    tools.run(programOf('tmux', site, tools), ['-S', socket, ...args], { input });
  const rows = rowsOf(await tmux(['list-panes', '-a', '-F', PANES, ';', 'list-clients', '-F', CLIENTS]));
  // An editor's terminal inside a pane has a tty of its own.
  const nested = site.env.NVIM !== undefined || !site.tty;
  const panes = rows.filter(
    ([kind, id, , tty]) => kind === 'pane' && (tty === site.tty || (nested && id === site.env.TMUX_PANE)),
  );
  const pane = panes[0]?.[1];
  if (!pane) return undefined;
  const clients = rows
    .filter(([kind]) => kind === 'client')
    .map(([, shown = '', session = '', tty = '', pid, second]) => ({
      pid: Number(pid),
      tty,
      session,
      pane: shown,
      inputAt: Number(second) * 1000,
    }))
    .sort((a, b) => b.inputAt - a.inputAt);
  return {
    tmux,
    socket,
    pane,
    exact: panes[0]?.[3] === site.tty,
    sessions: panes.map(([, , session = '']) => session),
    clients,
  };
}

export const tmux: Multiplexer = {
  name: 'tmux',

  async focus(site, tools) {
    const found = await findPane(site, tools);
    if (!found) return undefined;
    const { pane, sessions, clients, socket } = found;
    const showing = clients.find((client) => sessions.includes(client.session));
    const client = showing ?? clients[0];
    if (!client)
      return {
        reached: 'nothing',
        note: 'No terminal is attached to its tmux.',
        attach: ['tmux', '-S', socket, 'attach', '-t', pane],
      };
    // A needless switch rebuilds every window under iTerm2's control mode.
    const { ok, stderr } = showing
      ? await found.tmux([
          'select-window',
          '-t',
          `${showing.session}:.${pane}`,
          ';',
          'select-pane',
          '-t',
          pane,
        ])
      : await found.tmux(['switch-client', '-c', client.tty, '-t', pane]);
    return ok
      ? { reached: 'pane', client: client.pid }
      : { reached: 'nothing', note: `tmux said: ${stderr}` };
  },

  async showing(site, tools) {
    const found = await findPane(site, tools);
    const clients = found?.clients.filter((client) => client.pane === found.pane);
    return clients && { clients: clients.map(({ pid }) => pid), inputAt: clients[0]?.inputAt };
  },
};
