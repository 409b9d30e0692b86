import type { VNode } from 'preact';
import { logoShapesOf } from '../presentation/signs';
import type { Snapshot } from '../protocol/snapshot';
import { Drawing } from './sign';

export function Empty({ snapshot: { roots, logos } }: { snapshot: Snapshot }): VNode {
  return (
    <section class="empty">
      <div class="empty-logos">
        {logos.map(({ mark }) => (
          <Drawing shapes={logoShapesOf('idle', mark)} />
        ))}
      </div>
      <h2>No sessions yet</h2>
      <p>
        Start {logos.map(({ name }) => name).join(' or ')} and it will show up here. There is nothing to set
        up.
      </p>
      <h3>Watching</h3>
      <ul class="card">
        {roots.map(({ folder, exists }) => (
          <li>
            <code>{folder}</code>
            {!exists && <span class="muted">not there yet</span>}
          </li>
        ))}
      </ul>
    </section>
  );
}
