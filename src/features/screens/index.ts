import type { ScreenContent, ScreenReading } from '../../core/evidence';
import { ongoingSessions } from '../../core/ongoing';
import { textOf, type AccessTerminal, type TerminalAccess } from '../../core/screen';
import { currentScreen, keyOf, type Session } from '../../core/session';
import { currentRun } from '../../core/session-run';
import { MINUTE } from '../../core/time-rules';
import type { Feature, Uses } from '../../monitor/feature';
import { providerById } from '../../providers';
import type { ScreenReader } from '../../providers/provider';
import { sleep } from '../../system/clock';
import { lookInterval } from './doubt';

/** A screen that is caught while it is redrawn can end in anything, so a dialog must still be there after this long. */
const DIALOG_STAYS = 150;
/** A session's terminal is looked for again after this long, as its pane may have gone or moved. */
const SEARCH_AGAIN = MINUTE;

const isDialog = (shows: ScreenContent | undefined): boolean =>
  shows === 'permission' || shows === 'question' || shows === 'limit';

interface Terminal {
  run: string;
  foundAt: number;
  access?: TerminalAccess;
}

async function contentOf(access: TerminalAccess, reader: ScreenReader): Promise<ScreenContent | undefined> {
  const screen = await access.readScreen?.();
  return screen && reader.read(screen.lines.map((line) => textOf(line).trimEnd()).filter(Boolean));
}

/** Reads a session's screen while the other sources leave doubt. Only the kind of thing that it shows is kept. */
export class Screens implements Feature {
  private readonly terminals = new Map<string, Terminal>();
  private readonly looking = new Set<string>();

  constructor(
    private readonly ports: Uses<'system' | 'world' | 'roots' | 'settings' | 'awaited'>,
    private readonly accessTerminal: AccessTerminal | undefined,
  ) {}

  classified(): void {
    this.poll();
  }

  poll(): void {
    if (!this.accessTerminal) return;
    const { system, world, settings, awaited } = this.ports;
    const now = system.clock.now();
    const sessions = ongoingSessions(world());
    for (const key of this.terminals.keys())
      if (!sessions.get(key)?.session.presence?.alive) this.terminals.delete(key);
    for (const [key, tracked] of sessions) {
      const { session } = tracked;
      const reader = session.presence?.alive && providerById(session.provider).screenReader;
      if (!reader || this.looking.has(key)) continue;
      if (!settings.current.readScreens) {
        if (session.screen) this.report(session, null);
        continue;
      }
      const interval = lookInterval(tracked, reader, now);
      if (interval === undefined || Math.abs(now - (session.screen?.at ?? 0)) < interval) continue;
      this.looking.add(key);
      awaited(this.look(session, reader).finally(() => this.looking.delete(key)));
    }
  }

  private async look(session: Session, reader: ScreenReader): Promise<void> {
    const { clock } = this.ports.system;
    const access = await this.terminalOf(session);
    const at = clock.now();
    const before = currentScreen(session);
    let shows = access && (await contentOf(access, reader));
    if (access && isDialog(shows) && shows !== before?.shows) {
      await sleep(clock, DIALOG_STAYS);
      if ((await contentOf(access, reader)) !== shows) shows = undefined;
    }
    const since = before && before.shows === shows ? before.since : at;
    const hadDialog = isDialog(shows) || before?.hadDialog === true;
    if (this.ports.settings.current.readScreens) this.report(session, { shows, at, since, hadDialog });
  }

  private async terminalOf(session: Session): Promise<TerminalAccess | undefined> {
    const { system } = this.ports;
    const now = system.clock.now();
    const run = JSON.stringify(currentRun(session));
    const known = this.terminals.get(keyOf(session));
    if (known?.run === run && Math.abs(now - known.foundAt) < SEARCH_AGAIN) return known.access;
    // An editor's panel or a desktop app has no screen. With several terminals, any of them may show another session.
    const pids = session.details.client
      ? []
      : await providerById(session.provider).terminals?.(session, system);
    const [pid] = pids?.length === 1 ? pids : [];
    const access = pid === undefined ? undefined : await this.accessTerminal?.(pid);
    this.terminals.set(keyOf(session), { run, foundAt: now, access });
    return access;
  }

  private report(session: Session, screen: ScreenReading | null): void {
    const root = this.ports.roots.of(session);
    if (root?.sessions.has(session.session)) root.emit(session.session, { type: 'screen', screen });
  }
}
