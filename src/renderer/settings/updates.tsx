import type { ComponentChildren, VNode } from 'preact';
import type { ManualUpdate, UpdatesView } from '../../protocol/updates';
import { request } from '../bridge';
import { t } from '../language';
import { Group } from '../page';
import { usePanel } from '../panel-context';
import { SettingSwitch } from './fields';

function ReleasePageButton({ page, strong }: { page: string; strong?: boolean }): VNode {
  const { act } = usePanel();
  return (
    <button class={strong ? 'strong' : undefined} onClick={() => act(request('openLink', { url: page }))}>
      {t('updates.openPage')}
    </button>
  );
}

function CheckButton({ disabled }: { disabled?: boolean }): VNode {
  const { act } = usePanel();
  // A button that is really disabled would lose the keyboard's focus. A second check is ignored anyway.
  return (
    <button aria-disabled={disabled} onClick={() => act(request('checkForUpdates', {}))}>
      {t('updates.checkNow')}
    </button>
  );
}

function Line({
  text,
  hint,
  children,
}: {
  text: string;
  hint?: string;
  children?: ComponentChildren;
}): VNode {
  return (
    <div class="field">
      <span class="field-label" role="status">
        {text}
        {hint && <span class="muted">{hint}</span>}
      </span>
      {children}
    </div>
  );
}

function Instructions({ version, how, page }: { version: string; how: ManualUpdate; page: string }): VNode {
  const { act } = usePanel();
  const command = how.method === 'download' ? undefined : how.command;
  const needsPage = how.method === 'download' || how.method === 'deb';
  return (
    <div class="stack">
      <Line text={t('updates.available', { version })} hint={t(`updates.how.${how.method}`)} />
      {command && <code class="block">{command}</code>}
      <div class="actions">
        <ReleasePageButton page={page} strong={needsPage} />
        {command && (
          <button
            class={needsPage ? undefined : 'strong'}
            onClick={() => act(request('copy', { text: command }), t('done.copiedCommand'))}
          >
            {t('action.copyCommand')}
          </button>
        )}
      </div>
    </div>
  );
}

function Status({ page, status }: UpdatesView): VNode {
  const { act } = usePanel();
  switch (status.name) {
    case 'off':
      return (
        <div class="field">
          <span class="field-label muted">{t('updates.off')}</span>
          <ReleasePageButton page={page} />
        </div>
      );
    case 'unchecked':
    case 'checking':
    case 'current':
      return (
        <Line text={t(`updates.${status.name}`)}>
          <CheckButton disabled={status.name === 'checking'} />
        </Line>
      );
    case 'available':
      return <Instructions version={status.version} how={status.how} page={page} />;
    case 'downloading':
      return (
        <div class="stack">
          <Line text={t('updates.downloading', { version: status.version })} />
          <progress max={100} value={status.percent} aria-label={t('updates.download')} />
        </div>
      );
    case 'ready':
      return (
        <Line
          text={t('updates.ready', { version: status.version })}
          hint={status.installsAtQuit ? t('updates.installsAtQuit') : undefined}
        >
          <button class="strong" onClick={() => act(request('restartToUpdate', {}))}>
            {t('updates.restart')}
          </button>
        </Line>
      );
    case 'failed':
      return (
        <div class="stack">
          <p role="status">
            <span class="problem block-line">{t(`updates.problem.${status.problem}`)}</span>
            {status.detail && <code class="muted block-line">{status.detail}</code>}
            <span class="muted block-line">{t('updates.unchanged')}</span>
          </p>
          <div class="actions">
            <CheckButton />
            <ReleasePageButton page={page} />
          </div>
        </div>
      );
  }
}

export function UpdateSwitch({ page }: Pick<UpdatesView, 'page'>): VNode {
  return (
    <SettingSwitch
      name="checkForUpdates"
      label={t('updates.switch')}
      hint={t('updates.switchHint', { host: new URL(page).host })}
    />
  );
}

/** The status, for the welcome. While updates are off there is none. */
export function UpdateStatusWhenOn(updates: UpdatesView): VNode | null {
  return updates.status.name === 'off' ? null : <Status {...updates} />;
}

/** A build that names no release address shows nothing. */
export function UpdateSettings(): VNode | null {
  const { updates } = usePanel();
  if (!updates) return null;
  return (
    <Group title={t('updates.title')}>
      <UpdateSwitch page={updates.page} />
      <Status {...updates} />
    </Group>
  );
}

/** Shown below the check for problems, whose advice is often to update Turnlight. */
export function LinkToUpdates(): VNode | null {
  const { updates, go } = usePanel();
  if (!updates) return null;
  return (
    <div class="card summary field">
      <span class="field-label">{t('updates.maySolve')}</span>
      <button onClick={() => go({ name: 'settings', page: 'general' })}>{t('updates.goTo')}</button>
    </div>
  );
}
