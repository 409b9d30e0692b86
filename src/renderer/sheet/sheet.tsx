import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { keyOf } from '../../core/session';
import { helpFor } from '../../presentation/explanations';
import { duration } from '../../presentation/quantities';
import { headline, quietLine } from '../../presentation/wording';
import type { SessionView } from '../../protocol/snapshot';
import { request } from '../bridge';
import { Page } from '../page';
import { useAnswer, usePanel } from '../panel-context';
import { Decision, RequestBody, TerminalOnly } from '../request';
import { Sign } from '../sign';
import { Overview } from './overview';
import { QueueTab } from './queue';

const TABS = ['Overview', 'Queue'] as const;

export function Sheet({ view }: { view: SessionView }): VNode {
  const { act, jump, now, reminders, settings } = usePanel();
  const target = keyOf(view);
  const revision = [view.since, view.activeAt, ...settings.settings.mutedProjects].join();
  const explained = useAnswer(() => request('explain', { target }), revision);
  const [tab, setTab] = useState<(typeof TABS)[number]>(view.queue.problem === null ? 'Overview' : 'Queue');
  const archived = view.state === 'archived';
  const [help, quiet] = [helpFor(view), quietLine(view, now)];

  // Opening counts as seeing. What comes up later, while the sheet is left open, does not.
  useEffect(() => {
    const reminder = reminders.get(target);
    if (reminder) act(request('acknowledge', { target: reminder }));
  }, [target]);

  return (
    <Page title={view.title}>
      <section class="card summary" aria-label="State">
        <p class="state">
          <Sign state={view.state} />
          <strong>{headline(view, now)}</strong>
          <span class="time">{duration(now - view.since)}</span>
        </p>
        {view.request && <RequestBody asked={view.request} />}
        {view.request && <Decision asked={view.request} view={view} />}
        {!view.request && view.wants && (
          <p class={view.state.endsWith('permission') ? 'said command' : 'said'} dir="auto">
            {view.wants}
          </p>
        )}
        <TerminalOnly view={view} />
        {quiet && <p class="muted">{quiet}</p>}
        {help && <p class="muted help">{help}</p>}
        <div class="actions">
          <button class={view.request ? '' : 'strong'} onClick={() => jump(target)}>
            Jump
          </button>
          <button onClick={() => act(request('mark', { target, pinned: !view.pinned }))}>
            {view.pinned ? 'Unpin' : 'Pin'}
          </button>
          <button
            disabled={explained?.projectMuted}
            onClick={() => act(request('mark', { target, muted: !view.muted }))}
          >
            {view.muted ? 'Unmute' : 'Mute'}
          </button>
          <button
            disabled={explained?.archivedByCli}
            onClick={() => act(request('mark', { target, archived: !archived }))}
          >
            {archived ? 'Unarchive' : 'Archive'}
          </button>
        </div>
      </section>
      <div class="tabs" role="tablist">
        {TABS.map((name) => (
          <button role="tab" id={name} aria-selected={tab === name} onClick={() => setTab(name)}>
            {name === 'Queue' && view.queue.messages > 0 ? `Queue (${view.queue.messages})` : name}
          </button>
        ))}
      </div>
      <div class="tab" role="tabpanel" aria-labelledby={tab}>
        {tab === 'Queue' ? <QueueTab view={view} /> : <Overview view={view} explained={explained} />}
      </div>
    </Page>
  );
}
