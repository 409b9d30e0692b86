import { duration } from '../core/text';
import { DAY, HOUR, MINUTE, SECOND } from '../core/time-rules';
import { withMonitor } from '../monitor/control/once';
import { nameOf } from '../protocol/wording';
import type { System } from '../system/system';
import { print } from './terminal';

const UNITS: Partial<Record<string, number>> = { s: SECOND, m: MINUTE, h: HOUR, d: DAY };
const PART = /(\d+(?:\.\d+)?)\s*(s(?:ec)?|m(?:in)?|h|d)/g;

/** "90s", "15m", "1h30m". "off" is none. */
export function parseDuration(text: string): number {
  if (text === 'off') return 0;
  const total = [...text.matchAll(PART)].reduce(
    (sum, [, count, unit = '']) => sum + Number(count) * (UNITS[unit.charAt(0)] ?? 0),
    0,
  );
  if (text === '' || text.replace(PART, '').trim() || total > 365 * DAY) {
    throw new Error(`${JSON.stringify(text)} is not a length of time; try 90s, 15m or 1h30m`);
  }
  return total;
}

export async function snooze(system: System, target: string, length: string): Promise<void> {
  const ms = parseDuration(length);
  const view = await withMonitor(system, { mode: 'act' }, (request) => request('snooze', { target, ms }));
  print(ms > 0 ? `Snoozed ${nameOf(view)} for ${duration(ms)}.` : `${nameOf(view)} is no longer snoozed.`);
}

export async function mute(
  system: System,
  target: string,
  muted: boolean,
  { project }: { project?: boolean },
): Promise<void> {
  const view = await withMonitor(system, { mode: 'act' }, (request) =>
    request(project ? 'muteProject' : 'mark', { target, muted }),
  );
  const still =
    !muted && view.muted ? ` It stays silent, as its ${project ? 'session' : 'project'} is muted too.` : '';
  print(`${muted ? 'Muted' : 'Unmuted'} ${project ? 'the project of ' : ''}${nameOf(view)}.${still}`);
}

export async function pause(system: System, length: string): Promise<void> {
  const ms = parseDuration(length);
  const pausedUntil = ms > 0 ? new Date(system.clock.now() + ms).toISOString() : null;
  await withMonitor(system, { mode: 'act' }, (request) => request('changeSettings', { pausedUntil }));
  print(ms > 0 ? `Notifications are paused for ${duration(ms)}.` : 'Notifications are on.');
}
