import type { Mode } from '../../core/approval-mode';
import { consentFor } from '../../core/queue';
import { keyOf, type Session } from '../../core/session';
import type { Uses } from '../../monitor/feature';

/** A mode lasts for one run of its session, and until approvals are turned off. It never comes back by itself. */
export class Modes {
  constructor(
    private readonly ports: Uses<'system' | 'world' | 'push'>,
    /** It is made anew each time that approvals are turned on. */
    private readonly requestFolder: string,
  ) {}

  of(session: Session): Mode {
    const { mode = 'ask', modeFor } = this.ports.world().memory.marks[keyOf(session)] ?? {};
    return modeFor === undefined || modeFor === this.spellOf(session) ? mode : 'ask';
  }

  /** Ties each new mode to its run, and ends those whose runs are over. */
  poll(): void {
    const { memory, sessions } = this.ports.world();
    for (const [key, { mode = 'ask', modeFor }] of Object.entries(memory.marks)) {
      const session = mode === 'ask' ? undefined : sessions.get(key)?.session;
      const spell = session && this.spellOf(session);
      if (!session || spell === modeFor) continue;
      const marks = modeFor === undefined ? { modeFor: spell } : { mode: undefined, modeFor: undefined };
      this.ports.push({ type: 'mark', key, marks });
    }
  }

  private spellOf(session: Session): string | undefined {
    const [run, folder] = [consentFor(session), this.ports.system.files.stat(this.requestFolder)];
    return run && folder && [run.pid, run.latestStart, folder.inode, folder.createdAt].join(' ');
  }
}
