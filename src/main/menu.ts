import type { MenuItemConstructorOptions } from 'electron';
import { keyOf } from '../core/session';
import { wordsFor } from '../core/states';
import { duration } from '../core/text';
import type { SessionView, Snapshot } from '../protocol/snapshot';
import { nameOf, tally } from '../protocol/wording';

export interface MenuActions {
  open(): void;
  acknowledge(reminder: string): void;
  acknowledgeAll(): void;
  quit(): void;
  icon(view: SessionView): MenuItemConstructorOptions['icon'];
}

const MOST_ROWS = 15;

/** An ampersand in a label would mark an access key. */
function literal(text: string): string {
  return text.replaceAll('&', '&&');
}

/** To the minute, as a menu that is rebuilt closes under the pointer on some desktops. */
function age(ms: number): string {
  return ms < 60_000 ? 'just now' : duration(ms);
}

/** On Linux this may be all that the user can reach, so it does everything that matters. */
export function menuOf(
  { sessions, reminders, roots }: Snapshot,
  now: number,
  actions: MenuActions,
): MenuItemConstructorOptions[] {
  const reminderIds = new Map(reminders.map((reminder) => [keyOf(reminder), reminder.id]));
  const shown = sessions.filter((view) => view.state !== 'archived');
  const rows = shown.slice(0, MOST_ROWS).map((view): MenuItemConstructorOptions => {
    const label = literal(`${nameOf(view, 40)} — ${wordsFor(view)} · ${age(now - view.since)}`);
    const id = reminderIds.get(keyOf(view));
    const row = { label, icon: actions.icon(view) };
    return id
      ? { ...row, submenu: [{ label: 'Acknowledge', click: () => actions.acknowledge(id) }] }
      : { ...row, click: () => actions.open() };
  });
  const more = shown.length - rows.length;
  const calm =
    shown.length > 0
      ? 'Nothing needs you'
      : `No sessions in ${roots.map(({ folder }) => folder).join(' or ')}`;
  return [
    { label: literal(reminders.length > 0 ? tally(reminders) : calm), enabled: false },
    ...rows,
    ...(more > 0 ? [{ label: `${more} more…`, click: () => actions.open() }] : []),
    { type: 'separator' },
    { label: 'Acknowledge all', enabled: reminders.length > 0, click: () => actions.acknowledgeAll() },
    { label: 'Open Turnlight', click: () => actions.open() },
    { type: 'separator' },
    { label: 'Quit', click: () => actions.quit() },
  ];
}
