import os from 'node:os';
import { version } from '../../../package.json';
import type { Finding } from '../../core/finding';
import type { Ledger } from '../ledger';
import type { Monitor } from '../monitor';

const TIMELINE_ENTRIES = 2000;

/** Built from a list of what may go in, so that no new field can bring a prompt, a title or a path along. */
export function bugReport(monitor: Monitor, ledger: Ledger, findings: Finding[]): object {
  const sessions = [...monitor.board.views].map(
    ([key, { provider, session, state, reason, rule, skippedLines, open }]) => {
      const cliVersion = /^[\w.+-]{1,30}$/.exec(
        monitor.world.sessions.get(key)?.session.details.version ?? '',
      )?.[0];
      return { provider, session, cliVersion, state, reason, rule, skippedLines, open };
    },
  );
  return {
    turnlight: version,
    createdAt: new Date(monitor.system.clock.now()).toISOString(),
    system: {
      platform: process.platform,
      release: os.release(),
      arch: process.arch,
      node: process.versions.node,
    },
    findings: findings.map(({ area, level, finding }) => ({ area, level, finding })),
    ledger: ledger.statistics,
    sessions,
    timeline: ledger.read(undefined, TIMELINE_ENTRIES),
  };
}
