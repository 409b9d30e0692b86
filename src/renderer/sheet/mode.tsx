import type { VNode } from 'preact';
import { MODES, type Mode } from '../../core/approval-mode';
import { keyOf } from '../../core/session';
import type { SessionView } from '../../protocol/snapshot';
import { request } from '../bridge';
import { Group } from '../page';
import { useAnswer, usePanel } from '../panel-context';

const WORDS: Record<Mode, string> = {
  ask: 'Ask every time',
  reads: 'Allow reads in the project',
  edits: 'Allow reads and edits in the project',
};

/** Shown only where the approval hook is installed for the session's CLI. */
export function ModeChoice({ view }: { view: SessionView }): VNode | null {
  const { act } = usePanel();
  const hooks = useAnswer(() => request('hookStatus', {}));
  if (!hooks?.some(({ provider, approvals }) => approvals && provider === view.provider)) return null;
  return (
    <Group title="Approvals">
      <div class="choices" role="radiogroup" aria-label="Approvals">
        {MODES.map((mode) => (
          <label>
            <input
              type="radio"
              name="mode"
              checked={view.mode === mode}
              onClick={() => act(request('mark', { target: keyOf(view), mode }))}
            />
            {WORDS[mode]}
          </label>
        ))}
      </div>
      <p class="muted">
        It lasts until this session quits. Commands, the network, hidden files, keys and agent instructions
        always ask.
      </p>
    </Group>
  );
}
