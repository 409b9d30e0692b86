import type { RefObject, VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { CHANGE_MARKS } from '../presentation/wording';
import type { RequestView, SessionView } from '../protocol/snapshot';
import { request } from './bridge';
import { usePanel } from './panel-context';

/** A request may take another's place just as the pointer comes down. */
const ARMING_MS = 500;

/** Whether both of its ends have been on screen, through every list that clips it. */
function useSeenWhole(box: RefObject<HTMLElement | null>): boolean {
  const [seen, setSeen] = useState(false);
  useEffect(() => {
    const unseen = new Set(box.current?.querySelectorAll('.edge'));
    const observer = new IntersectionObserver((entries) => {
      for (const { target, isIntersecting } of entries) if (isIntersecting) unseen.delete(target);
      setSeen(unseen.size === 0);
    });
    for (const edge of unseen) observer.observe(edge);
    return () => observer.disconnect();
  }, []);
  return seen;
}

function Request({ asked: { id, tool, folder, parts } }: { asked: RequestView }): VNode {
  const { act } = usePanel();
  const box = useRef<HTMLDivElement>(null);
  const seen = useSeenWhole(box);
  const [armed, setArmed] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setArmed(true), ARMING_MS);
    return () => clearTimeout(timer);
  }, []);
  const decide = (answer: 'allow' | 'deny'): void => act(request('decide', { target: id, answer }));
  return (
    <div class="decision">
      <div class="request" role="group" aria-label={`Request for ${tool}`} tabIndex={0} ref={box}>
        <span class="edge" />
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
        <span class="edge" />
      </div>
      <div class="actions">
        <button class="strong" disabled={!armed || !seen} onClick={() => decide('allow')}>
          Allow
        </button>
        <button disabled={!armed} onClick={() => decide('deny')}>
          Do not allow
        </button>
        {armed && !seen && <span class="muted">Scroll through all of it to allow it.</span>}
      </div>
    </div>
  );
}

/** A permission request, whole, with its buttons. Nothing of one is carried over to the next. */
export function Decision({ view }: { view: SessionView }): VNode | null {
  const { snapshot, settings } = usePanel();
  if (view.request) return <Request key={view.request.id} asked={view.request} />;
  const expected = snapshot.approvals && view.state.endsWith('permission') && !settings.settings.hidePreviews;
  return expected ? <p class="decision muted">This one can only be answered in its terminal.</p> : null;
}
