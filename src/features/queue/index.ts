import { carriesOn, isAutomatic, isOnItsWay } from '../../core/queue';
import { keyOf } from '../../core/session';
import type { FeatureWith, Uses } from '../../monitor/feature';
import { Queues } from './queues';
import { Sender, type OpenPane } from './sender';

/** Messages that wait for their session to be ready. */
export function queueFeature(
  ports: Uses<'system' | 'mode' | 'isActive' | 'world' | 'views' | 'roots' | 'store' | 'commit' | 'catchUp'>,
  openPane: OpenPane | undefined,
): FeatureWith<'queue' | 'changeQueue' | 'obstacle' | 'sendNow'> {
  const { world, views } = ports;
  const queues = new Queues(ports);
  const sender = new Sender(ports, queues, openPane);
  return {
    poll: () => sender.poll(),
    viewFields({ session, readiness }) {
      const queue = queues.of(keyOf(session));
      const { messages } = queue;
      const problem = messages.find((message) => message.problem)?.problem ?? null;
      const whenReady =
        world().policy.delivers && carriesOn(queue, session)
          ? 'busy'
          : problem || messages[0]?.held
            ? 'needs-you'
            : 'ready';
      return {
        queue: {
          messages: messages.length,
          automatic: isAutomatic(queue, session),
          sending: messages.some(isOnItsWay),
          problem,
          ...(messages.some(({ held }) => held) && { editing: true }),
        },
        readiness: readiness === 'ready' ? whenReady : readiness,
      };
    },
    commands: {
      queue: ({ target }) => queues.view(target),
      changeQueue: (change) => queues.edit(change),
      obstacle: ({ target }) => sender.lastingObstacle(views.find(target).tracked.session),
      async sendNow({ target, id }) {
        await sender.sendNow(views.find(target).key, id);
        return queues.view(target);
      },
    },
  };
}
