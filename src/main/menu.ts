import type { MenuItemConstructorOptions as Item } from 'electron';
import { keyOf } from '../core/session';
import { MINUTE } from '../core/time-rules';
import { duration } from '../presentation/quantities';
import { nameOf, tally, wordsFor } from '../presentation/wording';
import type { SessionView, Snapshot } from '../protocol/snapshot';

export interface MenuActions {
  open(): void;
  settings(): void;
  jump(session: string): void;
  next(): void;
  acknowledge(reminder: string): void;
  acknowledgeAll(): void;
  snooze(session: string): void;
  pause(on: boolean): void;
  quit(): void;
  icon(view: SessionView): Item['icon'];
}

const MOST_ROWS = 15;

/** An ampersand in a label would mark an access key. */
function literal(text: string): string {
  return text.replaceAll('&', '&&');
}

function rowOf(view: SessionView, reminder: string | undefined, now: number, actions: MenuActions): Item {
  // To the minute, as a menu that is rebuilt closes under the pointer on some desktops.
  const age = now - view.since < MINUTE ? 'just now' : duration(now - view.since);
  const row = {
    id: reminder ?? keyOf(view),
    label: literal(`${nameOf(view, 40)} — ${wordsFor(view)} · ${age}`),
    icon: actions.icon(view),
  };
  const jump = (): void => actions.jump(keyOf(view));
  if (!reminder) return { ...row, click: jump };
  const submenu = [
    { label: 'Jump', click: jump },
    { label: 'Acknowledge', click: () => actions.acknowledge(reminder) },
    { label: 'Snooze for 15 minutes', click: () => actions.snooze(keyOf(view)) },
  ];
  return { ...row, submenu };
}

/** On Linux this may be all that the user can reach, so it does everything that matters. */
export function menuOf(
  { sessions, reminders, roots }: Snapshot,
  paused: boolean,
  now: number,
  actions: MenuActions,
): Item[] {
  const reminderIds = new Map(reminders.map((reminder) => [keyOf(reminder), reminder.id]));
  const shown = sessions.filter((view) => view.state !== 'archived');
  const rows = shown
    .slice(0, MOST_ROWS)
    .map((view) => rowOf(view, reminderIds.get(keyOf(view)), now, actions));
  const more = shown.length - rows.length;
  const calm =
    shown.length > 0
      ? 'Nothing needs you'
      : `No sessions in ${roots.map(({ folder }) => folder).join(' or ')}`;
  const enabled = reminders.length > 0;
  return [
    { label: literal(enabled ? tally(reminders) : calm), enabled: false },
    ...rows,
    ...(more > 0 ? [{ label: `${more} more…`, click: () => actions.open() }] : []),
    { type: 'separator' },
    { label: 'Go to the next', enabled, click: () => actions.next() },
    { label: 'Acknowledge all', enabled, click: () => actions.acknowledgeAll() },
    {
      label: paused ? 'Resume notifications' : 'Pause notifications for an hour',
      click: () => actions.pause(!paused),
    },
    { type: 'separator' },
    { label: 'Open Turnlight', click: () => actions.open() },
    { label: 'Settings…', click: () => actions.settings() },
    { label: 'Quit', click: () => actions.quit() },
  ];
}
