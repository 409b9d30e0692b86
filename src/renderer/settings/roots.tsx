import type { VNode } from 'preact';
import { IconButton } from '../icon';
import { Group } from '../page';
import { usePanel } from '../panel-context';
import { Switch, TextField, useSettings } from './fields';

export function Roots(): VNode {
  const {
    snapshot: { logos, roots },
    settings,
  } = usePanel();
  const [{ extraRoots }, change] = useSettings();
  const set = (provider: string, folders: string[]): void =>
    change({ extraRoots: { ...extraRoots, [provider]: folders } });
  return (
    <Group title="Watched folders">
      {logos.map(({ provider, name }) => {
        const extra = extraRoots[provider] ?? [];
        const own = roots.find((root) => root.provider === provider);
        return (
          <div class="roots">
            <h3>{name}</h3>
            <p class="field">
              <code class="field-label">{own?.folder}</code>
              {own?.exists === false && <span class="muted">not there yet</span>}
            </p>
            {extra.map((folder) => (
              <p class="field">
                <code class="field-label">{folder}</code>
                <IconButton
                  icon="close"
                  label={`Stop watching ${folder}`}
                  onClick={() =>
                    set(
                      provider,
                      extra.filter((each) => each !== folder),
                    )
                  }
                />
              </p>
            ))}
            <TextField
              wide
              value=""
              label={`Add a folder for ${name}`}
              placeholder="Add a folder, such as ~/work/config"
              commit={(folder) => folder && set(provider, [...extra, folder])}
            />
          </div>
        );
      })}
      <p class="muted">Add the folder of a second account, or one that only an alias or a script names.</p>
      {settings.switches.map(({ name, ...shown }) => (
        <Switch {...shown} set={(on) => change({ [name]: on })} />
      ))}
    </Group>
  );
}
