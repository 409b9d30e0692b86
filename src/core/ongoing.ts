import { isActive } from './states';
import type { Tracked, World } from './world';

const found = new WeakMap<World['sessions'], World['sessions']>();

function isOngoing({ session, shown, verdict }: Tracked): boolean {
  return session.presence?.alive === true || isActive(shown.state) || verdict.callsInDoubt.length > 0;
}

/**
 * The sessions that are open, or may still work or wait. Only these need a look at every poll, and they are usually a
 * few among thousands. The answer is kept until the next step.
 */
export function ongoingSessions({ sessions }: World): World['sessions'] {
  let ongoing = found.get(sessions);
  if (!ongoing) {
    ongoing = new Map([...sessions].filter(([, tracked]) => isOngoing(tracked)));
    found.set(sessions, ongoing);
  }
  return ongoing;
}
