import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { CHANGE_MARKS } from '../presentation/wording';
import type { RequestView, SessionView } from '../protocol/snapshot';
import { request } from './bridge';
import { usePanel } from './panel-context';

const ARMING_MS = 500;

/** A permission request, whole: it scrolls, and is never cut short. */
export function RequestBody({ asked: { tool, folder, parts } }: { asked: RequestView }): VNode {
  return (
    <div class="request" role="group" aria-label={`Request for ${tool}`} tabIndex={0}>
      <p class="muted">
        <strong>{tool}</strong>
        {folder !== null && ` in ${folder}`}
      </p>
      {parts.map(({ name, text, change }) => (
        <pre class={change}>
          {!change && <span class="muted">{name.replaceAll('_', ' ')} </span>}
          {change ? text.replace(/\n$/, '').replace(/^/gm, CHANGE_MARKS[change]) : text}
        </pre>
      ))}
    </div>
  );
}

/** The buttons name the request that is shown, so a click can never reach the one after it. */
export function Decision({ asked, view }: { asked: RequestView; view: SessionView }): VNode {
  const { act } = usePanel();
  // The next request may take this one's place between the two halves of a double click.
  const [armed, setArmed] = useState<string>();
  useEffect(() => {
    const timer = setTimeout(() => setArmed(asked.id), ARMING_MS);
    return () => clearTimeout(timer);
  }, [asked.id]);
  const stale = view.request?.id !== asked.id || armed !== asked.id;
  const decide = (answer: 'allow' | 'deny'): void => act(request('decide', { target: asked.id, answer }));
  return (
    <div class="actions">
      <button class="strong" disabled={stale} onClick={() => decide('allow')}>
        Allow
      </button>
      <button disabled={stale} onClick={() => decide('deny')}>
        Do not allow
      </button>
    </div>
  );
}

export function TerminalOnly({ view }: { view: SessionView }): VNode | null {
  const expected = usePanel().snapshot.approvals && view.state.endsWith('permission') && !view.request;
  return expected ? <p class="muted">This one can only be answered in its terminal.</p> : null;
}
