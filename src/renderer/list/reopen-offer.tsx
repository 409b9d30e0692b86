import type { VNode } from 'preact';
import { keyOf } from '../../core/session';
import { lostWords } from '../../presentation/history-words';
import { nameOf } from '../../presentation/places';
import { request } from '../bridge';
import { usePanel } from '../panel-context';

const NAMES_SHOWN = 5;

export function ReopenOffer(): VNode | null {
  const { snapshot, places, act } = usePanel();
  const lost = snapshot.sessions.filter((view) => view.lost);
  if (lost.length === 0) return null;
  const sessions = lost.map(keyOf);
  const names = lost.slice(0, NAMES_SHOWN).map((view) => nameOf(view, places, 40));
  return (
    <section class="card summary" aria-label="Reopen">
      <p>
        <strong class="block-line">{lostWords(lost.length)}</strong>
        <span class="muted">
          {names.join(', ')}
          {lost.length > NAMES_SHOWN && ` and ${lost.length - NAMES_SHOWN} more`}
        </span>
      </p>
      <div class="actions">
        <button class="strong" onClick={() => act(request('reopen', { sessions }))}>
          {lost.length > 1 ? 'Reopen each in its folder' : 'Reopen it'}
        </button>
        <button onClick={() => act(request('settleLost', { sessions }))}>Dismiss</button>
      </div>
    </section>
  );
}
