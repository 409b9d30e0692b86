import type { VNode } from 'preact';
import { useId } from 'preact/hooks';
import type { Settings } from '../../protocol/settings';
import { useSettings } from './fields';

const LABEL = 'One logo for all agents';
const CHOICES: Record<Settings['oneLogo'], { word: string; hint: string }> = {
  auto: { word: 'Auto', hint: 'Once more than two are in use.' },
  always: { word: 'Always', hint: 'It shows the most urgent.' },
  never: { word: 'Never', hint: 'Each agent in use has its own.' },
};

export function LogoChoice(): VNode {
  const [{ oneLogo }, change] = useSettings();
  const group = useId();
  return (
    <div class="field">
      <span class="field-label">
        {LABEL}
        <span class="muted">{CHOICES[oneLogo].hint}</span>
      </span>
      <div class="tabs" role="radiogroup" aria-label={LABEL}>
        {Object.entries(CHOICES).map(([value, { word }]) => (
          <label>
            <input
              type="radio"
              name={group}
              checked={value === oneLogo}
              onClick={() => change({ oneLogo: value })}
            />
            {word}
          </label>
        ))}
      </div>
    </div>
  );
}
