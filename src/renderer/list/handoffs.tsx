import type { VNode } from 'preact';
import { keyOf } from '../../core/session';
import { isHandoff } from '../../core/states';
import { duration } from '../../presentation/quantities';
import { SNOOZE } from '../../protocol/pausing';
import type { SessionView } from '../../protocol/snapshot';
import { request } from '../bridge';
import { usePanel } from '../panel-context';
import { Decision, RequestBody, TerminalOnly } from '../request';
import { AcknowledgeButton, RowHead } from './row';

function Handoff({ view, arranged }: { view: SessionView; arranged: SessionView }): VNode {
  const { act, jump, now, reminders } = usePanel();
  const target = keyOf(view);
  const snoozedFor = (view.snoozedUntil ?? 0) - now;
  const command = arranged.state === 'waiting-permission' || arranged.state === 'maybe-permission';
  return (
    <li class="row">
      <RowHead view={view} place={view.project?.name} />
      <div class="row-more">
        {arranged.request && <RequestBody asked={arranged.request} />}
        {arranged.request && <Decision asked={arranged.request} view={view} />}
        {!arranged.request && arranged.wants && (
          <p class={command ? 'wants command' : 'wants'} dir="auto">
            <span>{view.state === arranged.state ? (view.wants ?? arranged.wants) : arranged.wants}</span>
          </p>
        )}
        <TerminalOnly view={arranged} />
        <div class="actions">
          <button class={arranged.request ? '' : 'strong'} onClick={() => jump(target)}>
            Jump
          </button>
          <AcknowledgeButton view={view} />
          <button
            disabled={!reminders.has(target)}
            onClick={() => act(request('snooze', { target, ms: snoozedFor > 0 ? 0 : SNOOZE }))}
          >
            {snoozedFor > 0 ? `Snoozed for ${duration(snoozedFor + 59_000)}` : 'Snooze'}
          </button>
        </div>
      </div>
    </li>
  );
}

export function Handoffs({
  views,
  current,
}: {
  views: SessionView[];
  current: (view: SessionView) => SessionView;
}): VNode {
  const { act, snapshot } = usePanel();
  const count = snapshot.reminders.filter(({ state }) => isHandoff(state)).length;
  return (
    <section class="group handoffs" aria-labelledby="handoffs">
      <div class="heading-row">
        <h2 id="handoffs" class="heading">
          Waiting for you <span class="badge">{count}</span>
        </h2>
        <button class="link" onClick={() => act(request('acknowledgeAll', {}))}>
          Acknowledge all
        </button>
      </div>
      <ul class="card">
        {views.map((view) => (
          <Handoff key={keyOf(view)} view={current(view)} arranged={view} />
        ))}
      </ul>
    </section>
  );
}
