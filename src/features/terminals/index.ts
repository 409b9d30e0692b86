import type { FeatureWith, Uses } from '../../monitor/feature';
import { FocusWatch, type LookAtFocus } from './focus-watch';
import { Locator } from './locator';

/** The monitor's side of a jump, and of holding an alert while its session is in front. */
export function terminalsFeature(
  ports: Uses<'system' | 'world' | 'views' | 'push' | 'commit' | 'catchUp' | 'errors'>,
  lookAtFocus: LookAtFocus | undefined,
): FeatureWith<'locate' | 'arrived'> {
  const { system, views, commit, catchUp } = ports;
  const locator = new Locator(system);
  const focus = lookAtFocus && new FocusWatch(ports, locator, lookAtFocus);
  return {
    stepped: (result) => focus?.stepped(result),
    poll: () => focus?.poll(),
    commands: {
      async locate({ target }) {
        // A process may have ended, or a session been reopened, since the last poll.
        catchUp();
        const { key, tracked } = views.find(target);
        return {
          key,
          reminder: views.reminders.get(key)?.id ?? null,
          where: await locator.locate(tracked.session),
        };
      },
      arrived({ key, reminder, pick }) {
        if (pick) locator.picked.set(key, pick);
        if (views.reminders.get(key)?.id === reminder) commit([{ type: 'acknowledge', key }]);
        return null;
      },
    },
  };
}
