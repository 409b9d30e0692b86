import { withMonitor } from '../monitor/control/once';
import { SettingsFile } from '../monitor/settings-file';
import type { System } from '../system/system';
import { listing, statusLine } from './listing';
import { print, printJson, warn } from './terminal';

export function warnOfSettings(system: System): void {
  const { file, problems } = new SettingsFile(system);
  for (const problem of problems) warn(`${file}: ${problem}`);
}

export async function status(
  system: System,
  { json, all, line }: { json?: boolean; all?: boolean; line?: boolean },
): Promise<void> {
  if (!line) warnOfSettings(system);
  const snapshot = await withMonitor(system, { mode: 'look', everything: all }, (request) =>
    request('snapshot', {}),
  );
  if (json) printJson(snapshot, process.stdout.isTTY ? 2 : undefined);
  else if (line) print(statusLine(snapshot));
  else print(listing(snapshot, system.clock.now(), process.stdout.columns || 120).join('\n'));
}
