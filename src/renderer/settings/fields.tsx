import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { IpcArguments } from '../../protocol/ipc';
import type { Settings } from '../../protocol/settings';
import { request } from '../bridge';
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
  value: string;
  commit: (value: string) => void;
  /** For one that is not inside a `Field`. */
  label?: string;
  placeholder?: string;
  wide?: boolean;
}

/** Commits on Enter or on leaving. What is being typed survives the redraws around it. */
export function TextField({ value, commit, label, placeholder, wide }: TextProps): VNode {
  const [draft, setDraft] = useState<string>();
  return (
    <input
      class={wide ? 'text wide' : 'text'}
      dir="auto"
      aria-label={label}
      placeholder={placeholder}
      value={draft ?? value}
      onInput={(event) => setDraft(event.currentTarget.value)}
      onChange={(event) => {
        commit(event.currentTarget.value.trim());
        setDraft(undefined);
      }}
    />
  );
}

export function useSettings(): [Settings, (change: Partial<Settings>) => void] {
  const { settings, act } = usePanel();
  return [
    settings.settings,
    (change) => act(request('changeSettings', change as IpcArguments<'changeSettings'>)),
  ];
}

type Flag = { [Name in keyof Settings]: Settings[Name] extends boolean ? Name : never }[keyof Settings];

export function SettingSwitch({ name, ...text }: { name: Flag; label: string; hint?: string }): VNode {
  const [settings, change] = useSettings();
  return <Switch {...text} on={settings[name]} set={(on) => change({ [name]: on })} />;
}
