import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { keyOf } from '../../core/session';
import type { SessionView } from '../../protocol/snapshot';
import { request } from '../bridge';
import { isKept } from '../kept';
import { Page } from '../page';
import { useAnswer, usePanel } from '../panel-context';
import { Overview } from './overview';
import { draftKey, QueueTab } from './queue';
import { Summary } from './summary';

const TABS = ['Overview', 'Queue'] as const;

/** What the sheet opened on counts as seen once it is left, unless the user has asked to be reminded. Its advice stays until then. */
function useSeenOnLeaving(view: SessionView, shown: boolean): void {
  const { reminders, now } = usePanel();
  const seen = useRef(false);
  seen.current = shown && (view.snoozedUntil ?? 0) <= now;
  useLayoutEffect(() => {
    const reminder = reminders.get(keyOf(view));
    return () => reminder && seen.current && void request('acknowledgeAll', { reminders: [reminder] });
  }, []);
}

/** `whole` has its text also while previews are hidden. */
export function Sheet({ whole }: { whole: SessionView }): VNode {
  const { settings, sessions } = usePanel();
  const target = keyOf(whole);
  const [revealed, setRevealed] = useState(false);
  const shown = revealed || !settings.settings.hidePreviews;
  const view = shown ? whole : (sessions.get(target) ?? whole);
  const explained = useAnswer(
    () => request('explain', { target }),
    [view.since, view.activeAt, settings.settings.mutedProjects],
  );
  const unfinished = view.queue.problem !== null || view.queue.editing === true || isKept(draftKey(target));
  const [tab, setTab] = useState<(typeof TABS)[number]>(unfinished ? 'Queue' : 'Overview');
  useSeenOnLeaving(view, shown);

  return (
    <Page title={view.title}>
      <Summary view={view} explained={explained} />
      {shown ? (
        <>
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
        </>
      ) : (
        <p class="card summary field">
          <span class="field-label muted">Previews are hidden.</span>
          <button onClick={() => setRevealed(true)}>Show this session</button>
        </p>
      )}
    </Page>
  );
}
