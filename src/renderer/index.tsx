import { render } from 'preact';
import type { VNode } from 'preact';
import { keyOf } from '../core/session';
import { duration } from '../core/text';
import type { Snapshot } from '../protocol/snapshot';
import { headline, tally } from '../protocol/wording';
import { bridge, request } from './bridge';
import { Empty } from './empty';
import { Sign } from './sign';

function Sessions({ snapshot: { sessions, reminders } }: { snapshot: Snapshot }): VNode {
  const ids = new Map(reminders.map((reminder) => [keyOf(reminder), reminder.id]));
  const now = Date.now();
  return (
    <ul class="card">
      {sessions.map((view) => {
        const target = ids.get(keyOf(view));
        return (
          <li key={keyOf(view)} class="row">
            <Sign state={view.state} faded={view.acknowledged} />
            <div class="row-text">
              <bdi class="title">{view.title}</bdi>
              <span class="muted">
                {[headline(view, now), view.project?.name, duration(now - view.since)]
                  .filter(Boolean)
                  .join(' · ')}
              </span>
            </div>
            {target && <button onClick={() => void request('acknowledge', { target })}>Acknowledge</button>}
          </li>
        );
      })}
    </ul>
  );
}

let ticker: number | undefined;

function draw(snapshot: Snapshot): void {
  const { sessions, reminders } = snapshot;
  render(
    <main>
      <h1>{reminders.length > 0 ? tally(reminders) : 'Nothing needs you'}</h1>
      {sessions.length > 0 ? <Sessions snapshot={snapshot} /> : <Empty snapshot={snapshot} />}
    </main>,
    document.body,
  );
  void request('drawn', { height: document.body.scrollHeight });
  ticker = window.setTimeout(() => draw(snapshot), 1000);
}

bridge.listen((event) => {
  clearTimeout(ticker);
  if (event.type === 'hidden') render(null, document.body);
  else draw(event.snapshot);
});
document.addEventListener('keydown', ({ key }) => key === 'Escape' && void request('hide', {}));
