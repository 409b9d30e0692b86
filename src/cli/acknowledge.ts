import { withMonitor } from '../monitor/control/once';
import { plural } from '../presentation/quantities';
import type { System } from '../system/system';
import { print } from './terminal';

export async function acknowledge(
  system: System,
  target: string | undefined,
  { all }: { all?: boolean },
): Promise<void> {
  if (!target === !all) throw new Error('ack takes either an id or --all');
  const reminders = await withMonitor(system, { mode: 'act' }, (request) =>
    target ? request('acknowledge', { target }) : request('acknowledgeAll', {}),
  );
  print(
    reminders.length > 0
      ? `Acknowledged ${plural(reminders.length, 'reminder')}.`
      : 'Nothing to acknowledge.',
  );
}
