import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { keyOf } from '../../core/session';
import { ARMING_MS, hasNoChannel, TERMINAL_ONLY } from '../../presentation/requests';
import type { RequestView, SessionView } from '../../protocol/snapshot';
import { usePanel } from '../panel-context';
import { Approval } from './approval';
import { Questions } from './questions';

function Request({ asked }: { asked: RequestView }): VNode {
  const [armed, setArmed] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setArmed(true), ARMING_MS);
    return () => clearTimeout(timer);
  }, []);
  const Form = asked.kind === 'question' ? Questions : Approval;
  return <Form asked={asked} armed={armed} />;
}

/** A request, whole, with its answers. Nothing of one is carried over to the next. */
export function Decision({ view }: { view: SessionView }): VNode | null {
  const { snapshot, settings, now, jump } = usePanel();
  if (view.request) return <Request key={view.request.id} asked={view.request} />;
  if (!snapshot.approvals || settings.settings.hidePreviews || !hasNoChannel(view, now)) return null;
  return (
    <div class="decision">
      <p class="muted">
        {TERMINAL_ONLY}{' '}
        <button class="link in-text" onClick={() => jump(keyOf(view))}>
          Go there
        </button>
      </p>
    </div>
  );
}
