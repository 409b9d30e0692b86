import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { keyOf } from '../../core/session';
import { isPaused, pauseForAnHour } from '../../protocol/pausing';
import { request } from '../bridge';
import { Empty } from '../empty';
import { useEscape } from '../escape';
import { Icon, IconButton } from '../icon';
import { usePanel } from '../panel-context';
import { NotificationWarning } from '../settings/notification-check';
import { arrange, folderOf, projectName } from './arrange';
import { useHold } from './hold';
import { useListKeys } from './keys';
import { NeedsYou } from './needs-you';
import { ProjectGroup, Projects } from './project';
import { UsageBar } from './usage-bar';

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

/** What is open everywhere, or with a `folder` all of that project. */
export function SessionList({ folder, onTop }: { folder?: string; onTop: boolean }): VNode {
  const panel = usePanel();
  const { snapshot, go, back } = panel;
  const [filter, setFilter] = useState('');
  const [list, input] = [useRef<HTMLElement>(null), useRef<HTMLInputElement>(null)];
  const live = arrange(panel, filter, folder);
  const { arrangement, pointerMoved, release } = useHold(live, list);
  const { needing, projects, quiet, groups } = arrangement;
  useListKeys(list, input, onTop, release);
  useEscape(onTop && filter !== '', () => setFilter(''));

  const [isHome, filtered] = [folder === undefined, filter.trim() !== ''];
  const placed = new Set(needing.map(keyOf));
  const unplaced = live.needing.filter((view) => !placed.has(keyOf(view))).length;
  const name = projectName(
    snapshot.sessions.find((view) => folderOf(view) === folder),
    panel.places,
  );
  return (
    <>
      <header class="bar">
        {!isHome && <IconButton icon="back" label="Back" onClick={back} />}
        <h1 class={isHome ? 'unseen' : 'title'} dir="auto" title={folder}>
          {isHome ? 'Turnlight' : name}
        </h1>
        <label class="filter">
          <Icon name="search" />
          <input
            ref={input}
            aria-label="Filter sessions"
            placeholder="Filter sessions"
            value={filter}
            onInput={(event) => setFilter(event.currentTarget.value)}
          />
        </label>
        {unplaced > 0 && <span class="badge">{unplaced} new</span>}
        <PauseButton />
        <IconButton icon="sliders" label="Settings" onClick={() => go({ name: 'settings' })} />
      </header>
      <main ref={list} onPointerMove={pointerMoved} onPointerLeave={release}>
        <div class="content list" data-keep-height={filter !== '' || !isHome || undefined}>
          {isHome && <NotificationWarning />}
          {snapshot.sessions.length === 0 ? (
            <Empty snapshot={snapshot} />
          ) : (
            isHome &&
            (!filtered || needing.length > 0) && <NeedsYou views={needing} count={live.needing.length} />
          )}
          <Projects projects={projects} quiet={quiet} />
          {groups.map((group) => (
            <ProjectGroup key={group.name} {...group} filtered={filtered} />
          ))}
          {filtered && needing.length + projects.length + groups.length === 0 && (
            <p class="none">No session matches.</p>
          )}
        </div>
      </main>
      {isHome && <UsageBar />}
    </>
  );
}
