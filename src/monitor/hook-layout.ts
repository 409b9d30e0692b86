import path from 'node:path';
import { fingerprint } from '../core/fingerprint';
import type { Places } from '../system/places';

/** In the name of each of our scripts, which is how our entries are told from the user's. */
export const MARKER = 'turnlight-hook';
/** An approval hook cuts its request off here. */
export const REQUEST_BYTES = 256 * 1024;

export interface HookLayout {
  folder: string;
  script: string;
  spool: string;
  /** An empty file for each root, touched by every hook that runs. */
  heard: string;
  backups: string;
  /** Where approval hooks wait. It is there only while one is installed. */
  requests: string;
  approvalScript(provider: string): string;
  /** The bridge's script, and where it leaves each CLI's latest word. Both are there only while it is installed. */
  statusScript: string;
  statusLines: string;
}

export function hookLayout({ data, platform }: Places): HookLayout {
  const folder = path.join(data, 'hooks');
  const ending = platform === 'win32' ? 'ps1' : 'sh';
  return {
    folder,
    requests: path.join(folder, 'requests'),
    approvalScript: (provider) => path.join(folder, `${MARKER}-${provider}-approvals.${ending}`),
    script: path.join(folder, `${MARKER}.${ending}`),
    statusScript: path.join(folder, `${MARKER}-status-line.sh`),
    statusLines: path.join(folder, 'status-lines'),
    spool: path.join(folder, 'spool'),
    heard: path.join(folder, 'heard'),
    backups: path.join(folder, 'backups'),
  };
}

/** Names a root in file names and in the hook's command. */
export function rootLabel({ provider, folder }: { provider: { id: string }; folder: string }): string {
  return `${provider.id}-${fingerprint(folder).toString(16).slice(-8)}`;
}

export function providerOfLabel(label: string): string {
  return label.slice(0, label.indexOf('-'));
}
