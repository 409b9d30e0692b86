import type { VNode } from 'preact';
import { STATE_NAMES, STATES } from '../../core/states';
import { Group } from '../page';
import { Sign } from '../sign';

const KEYS = {
  'Any letter': 'Filter',
  '↑ ↓': 'Move',
  Enter: 'Jump',
  [`${navigator.userAgent.includes('Mac') ? '⌘' : 'Ctrl+'}Enter`]: 'Acknowledge',
  '→': 'Details',
  Esc: 'Back, or close',
};

export function Legend(): VNode {
  return (
    <Group title="Signs and keys">
      <ul class="legend">
        {STATE_NAMES.map((state) => (
          <li>
            <Sign state={state} />
            {STATES[state].words}
          </li>
        ))}
      </ul>
      <dl>{Object.entries(KEYS).map(([key, does]) => [<dt>{key}</dt>, <dd>{does}</dd>])}</dl>
    </Group>
  );
}
