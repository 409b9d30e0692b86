import { askOnce, withRequests } from '../feed/brief';
import { statusLine } from '../presentation/urgency';
import type { SettingsView } from '../protocol/settings';
import type { System } from '../system/system';
import { filtered, type Filters } from './filters';
import { inDetail } from './in-detail';
import { listing } from './listing';
import { print, printJson, warn } from './terminal';

export function warnOfSettings({ file, problems }: SettingsView): void {
  for (const problem of problems) warn(`${file}: ${problem}`);
}

export async function status(
  system: System,
  { json, all, line, ...filters }: { json?: boolean; all?: boolean; line?: boolean } & Filters,
): Promise<void> {
  const narrowed = Object.keys(filters).length > 0;
  const settings = line && filters.provider === undefined ? undefined : await askOnce(system, 'settings', {});
  if (settings && !line) warnOfSettings(settings);
  const whole = await withRequests(
    system,
    (request) => request('snapshot', {}),
    line && !json && !narrowed ? { scope: all ? 'everything' : 'states' } : await inDetail(system, all),
  );
  const snapshot = narrowed ? filtered(whole, filters, system.places.platform, settings?.agents) : whole;
  if (json) printJson(snapshot, process.stdout.isTTY ? 2 : undefined);
  else if (line) print(statusLine(snapshot.sessions));
  else if (narrowed && snapshot.sessions.length === 0) print('No session matches.');
  else print(listing(snapshot, system.clock.now(), process.stdout.columns || 120, settings).join('\n'));
}
