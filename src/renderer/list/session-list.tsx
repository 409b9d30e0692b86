import type { VNode } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { keyOf } from '../../core/session';
import { plural } from '../../presentation/quantities';
import { isPaused, pauseForAnHour } from '../../protocol/pausing';
import type { SessionView } from '../../protocol/snapshot';
import { request } from '../bridge';
import { Empty } from '../empty';
import { Icon, IconButton } from '../icon';
import { usePanel } from '../panel-context';
import { NotificationWarning } from '../settings/notification-check';
import { arrange, type Arrangement } from './arrange';
import { Handoffs } from './handoffs';
import { handleListKey } from './keys';
import { Fold, Project, Rows } from './project';
import { UsageBar } from './usage-bar';

/** A week can touch hundreds of folders, and the panel has to be drawn at once. */
const PROJECTS_PER_PAGE = 10;

function PauseButton(): VNode {
  const { settings, now, act } = usePanel();
  const paused = isPaused(settings.settings, now);
  const toggle = (): void =>
    act(
      request('changeSettings', pauseForAnHour(!paused, now)),
      paused ? 'Notifications are on.' : 'Notifications are paused for an hour.',
    );
  return (
    <IconButton
      icon={paused ? 'silenced' : 'bell'}
      label="Pause notifications"
      pressed={paused}
      onClick={toggle}
    />
  );
}

export function SessionList(): VNode {
  const { snapshot, now, go, act } = usePanel();
  const [filter, setFilter] = useState('');
  // While the pointer is over the list, rows keep their places and only what they say changes.
  const [held, setHeld] = useState<Arrangement>();
  const [mostProjects, setMostProjects] = useState(PROJECTS_PER_PAGE);
  const input = useRef<HTMLInputElement>(null);
  const views = useMemo(() => new Map(snapshot.sessions.map((view) => [keyOf(view), view])), [snapshot]);
  const arrangement = held ?? arrange(snapshot, filter.trim(), now);
  const { handoffs, projects, archived, at } = arrangement;
  const rows = {
    at,
    unfolded: filter.trim() !== '',
    current: (view: SessionView) => views.get(keyOf(view)) ?? view,
  };
  const unlisted = held && snapshot.reminders.some((reminder) => reminder.since > held.at);

  function refilter(text: string): void {
    setHeld(undefined);
    setFilter(text);
  }

  useLayoutEffect(() => {
    const field = input.current;
    const listener = (event: KeyboardEvent): void => {
      if (!field) return;
      handleListKey(event, field, {
        acknowledge: (target) => act(request('acknowledge', { target })),
        details: (key) => go({ name: 'sheet', key }),
        clearFilter: () => refilter(''),
      });
    };
    field?.focus();
    window.addEventListener('keydown', listener, true);
    return () => window.removeEventListener('keydown', listener, true);
  }, []);

  return (
    <>
      <header class="bar">
        <h1 class="unseen">Turnlight</h1>
        <label class="filter">
          <Icon name="search" />
          <input
            ref={input}
            aria-label="Filter sessions"
            placeholder="Filter sessions"
            value={filter}
            onInput={(event) => refilter(event.currentTarget.value)}
          />
        </label>
        {unlisted && <span class="badge">New</span>}
        <PauseButton />
        <IconButton icon="sliders" label="Settings" onClick={() => go({ name: 'settings' })} />
      </header>
      <main onPointerMove={() => setHeld(arrangement)} onPointerLeave={() => setHeld(undefined)}>
        <div class="content" data-keep-height={filter !== '' || undefined}>
          <NotificationWarning />
          {snapshot.sessions.length === 0 && !held?.projects.length && <Empty snapshot={snapshot} />}
          {handoffs.length > 0 && <Handoffs views={handoffs} current={rows.current} />}
          {projects.slice(0, mostProjects).map((card) => (
            <Project key={card.folder} card={card} {...rows} />
          ))}
          {projects.length > mostProjects && (
            <Fold
              label={plural(projects.length - mostProjects, 'more project')}
              unfold={() => setMostProjects(mostProjects + PROJECTS_PER_PAGE)}
            />
          )}
          {archived.length > 0 && (
            <section class="archived" aria-label="Archived sessions">
              <Rows {...rows} views={archived} first={0} label={(hidden) => `${hidden} archived`} />
            </section>
          )}
          {filter !== '' && snapshot.sessions.length > 0 && projects.length + archived.length === 0 && (
            <p class="none">No session matches.</p>
          )}
        </div>
      </main>
      <UsageBar />
    </>
  );
}
