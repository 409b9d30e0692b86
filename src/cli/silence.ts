import { withMonitor } from '../monitor/control/once';
import { duration } from '../presentation/quantities';
import { nameOf } from '../presentation/wording';
import type { System } from '../system/system';
import { parseDuration } from './duration';
import { print } from './terminal';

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
