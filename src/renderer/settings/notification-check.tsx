import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { NotificationProblem } from '../../protocol/ipc';
import { request } from '../bridge';
import { usePanel } from '../panel-context';

/** Some people refuse them on purpose. It outlasts the panel's closing. */
let dismissed = false;

function Refusal({ problem, children }: { problem: NotificationProblem; children?: VNode }): VNode {
  const { act } = usePanel();
  return (
    <div class="stack">
      <p>
        <strong class="problem block-line">Notifications do not get through</strong>
        <span class="muted block-line">{problem.advice}</span>
        <span class="muted block-line">The system says: {problem.cause}</span>
      </p>
      <div class="actions">
        {problem.hasSettings && (
          <button class="strong" onClick={() => act(request('openNotificationSettings', {}))}>
            Open the system's settings
          </button>
        )}
        <button onClick={() => act(request('testNotification', {}))}>Test again</button>
        {children}
      </div>
    </div>
  );
}

export function NotificationCheck({ hint }: { hint: string }): VNode {
  const { act, notificationProblem } = usePanel();
  if (notificationProblem) return <Refusal problem={notificationProblem} />;
  return (
    <div class="field">
      <span class="field-label muted">{hint}</span>
      <button onClick={() => act(request('testNotification', {}))}>Test notification</button>
    </div>
  );
}

/** Above the list, as nobody who gets no notifications would otherwise learn why. */
export function NotificationWarning(): VNode | null {
  const { notificationProblem } = usePanel();
  const [hidden, setHidden] = useState(dismissed);
  if (!notificationProblem || hidden) return null;
  return (
    <section class="card" aria-label="Notifications">
      <Refusal problem={notificationProblem}>
        <button onClick={() => setHidden((dismissed = true))}>Dismiss</button>
      </Refusal>
    </section>
  );
}
