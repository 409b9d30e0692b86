import { rank } from '../core/ranking';
import { keyOf } from '../core/session';
import { isHandoff } from '../core/states';
import type { World } from '../core/world';
import type { Logo, Overview, Reminder, SessionView } from '../protocol/snapshot';
import { PROVIDERS } from '../providers';

function ringOf(world: World, reminders: readonly Reminder[]): Logo['ring'] {
  const standing = reminders.filter((reminder) => {
    const root = world.sessions.get(keyOf(reminder))?.session.root ?? '';
    return reminder.since >= (world.repliedAt[root] ?? 0);
  });
  return (
    (['signed-out', 'limited'] as const).find((state) => standing.some((each) => each.state === state)) ??
    null
  );
}

type Rankings = Pick<Overview, 'providers' | 'reminders' | 'logos'>;

export function overviewOf(world: World, views: Iterable<SessionView>, all: Iterable<Reminder>): Rankings {
  const reminders = [...all].sort((a, b) => b.since - a.since);
  const sessions = [...views];
  const overview: Rankings = { providers: {}, reminders, logos: [] };
  for (const { id, name, outline: mark } of PROVIDERS) {
    const ranked = rank(sessions.filter((view) => view.provider === id));
    const own = reminders.filter((reminder) => reminder.provider === id);
    const handoffs = own.filter((reminder) => isHandoff(reminder.state)).length;
    overview.providers[id] = ranked;
    overview.logos.push({
      provider: id,
      name,
      mark,
      inUse: ranked.session !== null,
      handoffs,
      ring: ringOf(world, own),
    });
  }
  return overview;
}
