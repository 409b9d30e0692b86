import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { request } from '../bridge';
import { useAnswer, usePanel } from '../panel-context';
import { Switch } from './fields';

export function LoginSwitch(): VNode {
  const { act } = usePanel();
  const [changes, setChanges] = useState(0);
  const on = useAnswer(() => request('appState', {}), changes)?.startsAtLogin ?? false;
  const set = (wanted: boolean): void =>
    act(request('startAtLogin', { on: wanted }).finally(() => setChanges((count) => count + 1)));
  return <Switch label="Start at login" on={on} set={set} />;
}
