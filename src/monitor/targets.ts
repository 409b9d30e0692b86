import type { Reminder, SessionView } from '../protocol/snapshot';

/** The key of the session that an id names: the session's own, its reminder's, or a unique prefix of either. */
export function resolveTarget(
  views: ReadonlyMap<string, SessionView>,
  reminders: ReadonlyMap<string, Reminder>,
  target: string,
): string {
  if (views.has(target)) return target;
  const ids = [
    ...[...views].map(([key, view]) => ({ key, id: view.session })),
    ...[...reminders].map(([key, reminder]) => ({ key, id: reminder.id })),
  ];
  const exact = ids.filter(({ id }) => id === target);
  const matches =
    exact.length > 0 ? exact : ids.filter(({ id }) => id.toLowerCase().startsWith(target.toLowerCase()));
  const [key, ...others] = new Set(matches.map((match) => match.key));
  if (key === undefined)
    throw new Error(`no session or reminder has the id ${JSON.stringify(target)}; see "turnlight status"`);
  if (others.length === 0) return key;
  const examples = matches.slice(0, 3).map(({ id }) => id);
  throw new Error(
    `${JSON.stringify(target)} is the start of ${others.length + 1} ids, such as ${examples.join(', ')}`,
  );
}
