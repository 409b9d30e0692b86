import { askOnce, withRequests } from '../feed/brief';
import { statusLine } from '../presentation/urgency';
import type { SettingsView } from '../protocol/settings';
import type { System } from '../system/system';
import { inDetail } from './in-detail';
import { listing } from './listing';
import { print, printJson, warn } from './terminal';

export function warnOfSettings({ file, problems }: SettingsView): void {
  for (const problem of problems) warn(`${file}: ${problem}`);
}

export async function status(
  system: System,
  { json, all, line }: { json?: boolean; all?: boolean; line?: boolean },
): Promise<void> {
  if (!line) warnOfSettings(await askOnce(system, 'settings', {}));
  const snapshot = await withRequests(
    system,
    (request) => request('snapshot', {}),
    line && !json ? { scope: all ? 'everything' : 'states' } : await inDetail(system, all),
  );
  if (json) printJson(snapshot, process.stdout.isTTY ? 2 : undefined);
  else if (line) print(statusLine(snapshot.sessions));
  else print(listing(snapshot, system.clock.now(), process.stdout.columns || 120).join('\n'));
}
