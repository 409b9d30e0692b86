import type { Rule, Source } from '../core/rules';
import type { SessionRef } from '../core/session';
import type { Reason, State } from '../core/states';
import type { SessionView } from './snapshot';
import type { Message } from '../core/queue';

export interface LedgerEntry extends SessionRef {
  at: number;
  turn: string | null;
  /** `null` when a monitor first saw the session. */
  from: State | null;
  to: State;
  reason: Reason | null;
  rule: Rule;
  /** Which source decided it, and when by that source's own clock. */
  evidence: { source: Source; at: number };
  /** The watchdog found that the state had been wrong. */
  correction?: boolean;
  /** An entry with this records a decision, and no change of state. */
  decision?: { request: string; tool: string; answer: 'allow' | 'deny' };
}

export interface QueueView {
  messages: Message[];
  automatic: boolean;
  /** A monitor is running that could deliver them. */
  attended: boolean;
}

/** All that is known of one session. */
export interface Explanation {
  view: SessionView;
  source: Source;
  /** The session's folder, with `~` for the home. */
  folder: string | null;
  /** The CLI itself has put it away, so only the CLI can bring it back. */
  archivedByCli: boolean;
  projectMuted: boolean;
  prompt: string | null;
  answer: string | null;
  timeline: LedgerEntry[];
}

export interface Finding {
  area: 'roots' | 'watchers' | 'processes' | 'daemon' | 'hooks' | 'store' | 'settings' | 'status';
  level: 'ok' | 'note' | 'fault';
  /** Holds no path or title, so that it can go in a bug report. */
  finding: string;
  /** Paths and the system's own messages. They stay on this machine. */
  detail?: string;
  advice?: string;
}

export interface HookStatus {
  provider: string;
  name: string;
  file: string;
  state: 'installed' | 'outdated' | 'not-installed' | 'no-root' | 'unreadable';
  problem?: string;
  heardAt: number | null;
  /** Whether the approval hook is there too; `null` for a CLI that cannot have one. */
  approvals: boolean | null;
  trustStep?: string;
}

/** What installing or uninstalling does to one file. */
export interface HookChange {
  name: string;
  file: string;
  /** The lines that go and come, marked with - and +. Empty if nothing changes. */
  diff: string[];
  problem?: string;
  backup?: string;
  trustStep?: string;
}
