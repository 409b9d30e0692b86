import type { EditorWindow } from '../../core/editor-window';
import type { TerminalPlace } from '../../core/location';
import { ongoingSessions } from '../../core/ongoing';
import { keyOf, type Session } from '../../core/session';
import { currentRun } from '../../core/session-run';
import { MINUTE } from '../../core/time-rules';
import type { Uses } from '../../monitor/feature';
import type { Locator } from './locator';
import type { TerminalFields } from './protocol/view-fields';

/** Leaves out a process that is in no terminal. */
export type NameTerminals = (pids: readonly number[]) => Promise<TerminalPlace[]>;

/** Windows get renamed and moved. */
const REFRESH = MINUTE;

const runOf = (session: Session): string | undefined => JSON.stringify(currentRun(session));

/** Knows which terminal each open session runs in. */
export class TerminalNames {
  private known = new Map<string, { run?: string; terminal?: TerminalPlace }>();
  private lookedAt = 0;
  private knownTabs = '';
  private looking = false;

  constructor(
    private readonly ports: Uses<'system' | 'world' | 'views' | 'awaited'>,
    private readonly locator: Locator,
    private readonly name: NameTerminals,
    private readonly editorWindows: () => readonly EditorWindow[],
    private readonly found: (key: string, terminal: TerminalPlace) => void,
  ) {}

  of(session: Session): TerminalFields['terminal'] {
    const known = this.known.get(keyOf(session));
    if (!known?.terminal || known.run !== runOf(session)) return null;
    const { pid, tty, pane, tab, name } = known.terminal;
    return { pid, tty, pane, tab, name };
  }

  poll(): void {
    if (this.looking) return;
    const now = this.ports.system.clock.now();
    const open: Session[] = [];
    for (const { session } of ongoingSessions(this.ports.world()).values())
      if (session.presence?.alive) open.push(session);
    const isNew = (session: Session): boolean => this.known.get(keyOf(session))?.run !== runOf(session);
    const tabs = this.editorWindows()
      .flatMap((window) => window.tabs.map(({ pid, name }) => `${pid} ${name}`))
      .join('\n');
    if (Math.abs(now - this.lookedAt) < REFRESH && tabs === this.knownTabs && !open.some(isNew)) return;
    this.knownTabs = tabs;
    this.looking = true;
    this.lookedAt = now;
    this.ports.awaited(
      this.look(open).finally(() => {
        this.looking = false;
      }),
    );
  }

  private async look(open: Session[]): Promise<void> {
    const pids = await Promise.all(
      open.map(async (session) => {
        const { pids = [] } = await this.locator.locate(session).catch(() => ({ pids: undefined }));
        return pids.length === 1 ? pids[0] : undefined;
      }),
    );
    const terminals = await this.name(pids.filter((pid) => pid !== undefined)).catch(() => []);
    this.known = new Map(
      open.map((session, index) => [
        keyOf(session),
        { run: runOf(session), terminal: terminals.find(({ pid }) => pid === pids[index]) },
      ]),
    );
    for (const [key, { terminal }] of this.known) if (terminal) this.found(key, terminal);
    this.ports.views.republish([...this.known.keys()]);
  }
}
