import type { ComponentChildren, VNode } from 'preact';
import { messageOf } from '../../core/text';
import type { IpcArguments } from '../../protocol/ipc';
import type { Settings } from '../../protocol/settings';
import { request } from '../bridge';
import { useEscape } from '../escape';
import { useKept } from '../kept';
import { usePanel } from '../panel-context';

export function Field({
  label,
  hint,
  children,
}: {
  label: string;
  hint?: string;
  children: ComponentChildren;
}): VNode {
  return (
    <label class="field">
      <span class="field-label">
        {label}
        {hint && <span class="muted">{hint}</span>}
      </span>
      {children}
    </label>
  );
}

export function Switch({
  label,
  hint,
  on,
  set,
}: {
  label: string;
  hint?: string;
  on: boolean;
  set: (on: boolean) => void;
}): VNode {
  return (
    <Field label={label} hint={hint}>
      <input type="checkbox" role="switch" checked={on} onClick={() => set(!on)} />
    </Field>
  );
}

interface TextProps {
  /** What its draft is kept under. */
  name: string;
  value: string;
  commit: (value: string) => Promise<unknown>;
  /** For one that is not inside a `Field`. */
  label?: string;
  placeholder?: string;
  wide?: boolean;
}

/** Beside its field, a problem needs no name for the setting. */
function asSentence(error: unknown): string {
  const text = messageOf(error).replace(/^"[\w.]+" /, 'this ');
  return `${text.charAt(0).toUpperCase()}${text.slice(1)}.`;
}

/** Commits on Enter, or on moving on within the panel. What is refused stays, to be mended; Esc drops it. */
export function TextField({ name, value, commit, label, placeholder, wide }: TextProps): VNode {
  const { act } = usePanel();
  const [draft, setDraft] = useKept<{ text: string; problem?: string }>(name);
  useEscape(draft !== undefined, () => setDraft(undefined));
  function save(): void {
    if (!draft || draft.problem) return;
    act(
      commit(draft.text.trim()).then(
        () => setDraft(undefined),
        (error: unknown) => setDraft({ ...draft, problem: asSentence(error) }),
      ),
    );
  }
  return (
    <>
      <input
        class={wide ? 'text wide' : 'text'}
        dir="auto"
        aria-label={label}
        aria-invalid={draft?.problem !== undefined}
        placeholder={placeholder}
        value={draft?.text ?? value}
        onInput={(event) => setDraft({ text: event.currentTarget.value })}
        onKeyDown={(event) => event.key === 'Enter' && !event.isComposing && save()}
        onBlur={(event) => event.relatedTarget && save()}
      />
      {draft?.problem && (
        <span class="muted problem field-problem" role="alert">
          {draft.problem}
        </span>
      )}
    </>
  );
}

export function changeSettings(change: IpcArguments<'changeSettings'>): Promise<unknown> {
  return request('changeSettings', change);
}

export function useSettings(): [Settings, (change: IpcArguments<'changeSettings'>) => void] {
  const { settings, act } = usePanel();
  return [settings.settings, (change) => act(changeSettings(change))];
}

type Flag = { [Name in keyof Settings]: Settings[Name] extends boolean ? Name : never }[keyof Settings];

export function SettingSwitch({ name, ...text }: { name: Flag; label: string; hint?: string }): VNode {
  const [settings, change] = useSettings();
  return <Switch {...text} on={settings[name]} set={(on) => change({ [name]: on })} />;
}
