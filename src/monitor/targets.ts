import type { Tracked } from '../core/world';
import type { SessionView } from '../protocol/snapshot';
import type { Monitor } from './monitor';
import type { Views } from './views';

/** The key of the session that an id names: the session's own, its reminder's, or a unique prefix of either. */
export function resolveTarget(
  { views, reminders }: Pick<Views, 'views' | 'reminders'>,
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

export function find(
  { board, world }: Monitor,
  target: string,
): { key: string; view: SessionView; tracked: Tracked } {
  const key = resolveTarget(board, target);
  const [view, tracked] = [board.views.get(key), world.sessions.get(key)];
  if (!view || !tracked) throw new Error(`the session ${JSON.stringify(target)} is gone`);
  return { key, view, tracked };
}
