import type { ComponentChildren, VNode } from 'preact';
import { keyOf } from '../../core/session';
import { duration } from '../../presentation/quantities';
import { qualifiers, quietLine, wordsFor } from '../../presentation/wording';
import type { SessionView } from '../../protocol/snapshot';
import { request } from '../bridge';
import { Icon, IconButton } from '../icon';
import { usePanel } from '../panel-context';
import { Sign } from '../sign';

export function useProviderName(id: string): string {
  return usePanel().snapshot.logos.find(({ provider }) => provider === id)?.name ?? id;
}

/** The part of a row that jumps: sign, title and time, over a line of words. */
export function RowHead({
  view,
  place,
  children,
}: {
  view: SessionView;
  place?: string | null;
  children?: ComponentChildren;
}): VNode {
  const { now, jump, go, reminders } = usePanel();
  const key = keyOf(view);
  const snoozed = view.snoozedUntil !== null && view.snoozedUntil > now;
  const facts = [...qualifiers(view, now), useProviderName(view.provider), place].filter(Boolean);
  return (
    <div class="row-head">
      <button
        class="row-main"
        data-session={key}
        data-reminder={reminders.get(key)}
        onClick={() => jump(key)}
      >
        <Sign state={view.state} faded={view.acknowledged} />
        <span class="title" dir="auto">
          {view.title}
        </span>
        <span class="time">
          {view.muted && <Icon name="silenced" label="Muted" />}
          {snoozed && <Icon name="clock" label="Snoozed" />}
          {duration(now - view.since)}
        </span>
        <span class="facts">
          <span class={view.acknowledged ? '' : `words words-${view.state}`}>{wordsFor(view)}</span>
          {facts.map((fact) => (
            <>
              {' · '}
              <bdi>{fact}</bdi>
            </>
          ))}
        </span>
        {children}
      </button>
      <IconButton
        icon="forward"
        label={`Details of ${view.title}`}
        onClick={() => go({ name: 'sheet', key })}
      />
    </div>
  );
}

export function AcknowledgeButton({ view }: { view: SessionView }): VNode {
  const { act, reminders } = usePanel();
  const target = reminders.get(keyOf(view));
  return (
    <button disabled={!target} onClick={() => target && act(request('acknowledge', { target }))}>
      Acknowledge
    </button>
  );
}

/** `arranged` is the session as it was when the list was arranged. It decides the row's lines, and so its height. */
export function Row({ view, arranged, at }: { view: SessionView; arranged: SessionView; at: number }): VNode {
  const { now } = usePanel();
  const blocked = arranged.phase === 'blocked' && !arranged.acknowledged;
  return (
    <li class="row">
      <RowHead view={view} place={view.branch}>
        {quietLine(arranged, at) && <span class="facts">{quietLine(view, now) ?? '\u00a0'}</span>}
      </RowHead>
      {blocked && (
        <div class="row-more actions">
          <span class="facts" dir="auto">
            {arranged.wants}
          </span>
          <AcknowledgeButton view={view} />
        </div>
      )}
    </li>
  );
}
