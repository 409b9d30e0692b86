import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { keyOf } from '../../core/session';
import { STATES } from '../../core/states';
import { STATE_WORDS } from '../../presentation/wording';
import type { SessionView } from '../../protocol/snapshot';
import { Icon } from '../icon';
import { Sign } from '../sign';
import type { ProjectCard } from './arrange';
import { Row } from './row';

export interface RowsProps {
  at: number;
  current: (view: SessionView) => SessionView;
  /** A filter shows all that it matches. */
  unfolded: boolean;
}

const PAGE = 30;
const SHOWN_AT_FIRST = 5;

export function Fold({ label, unfold }: { label: string; unfold: () => void }): VNode {
  return (
    <button class="fold" onClick={unfold}>
      <Icon name="down" />
      {label}
    </button>
  );
}

/** Rows, of which the rest are folded into one line. */
export function Rows(
  props: RowsProps & { views: SessionView[]; first: number; label: (hidden: number) => string },
): VNode {
  const { views, first, label, at, current, unfolded } = props;
  const [most, setMost] = useState(first);
  const shown = views.slice(0, unfolded ? Math.max(most, PAGE) : most);
  return (
    <>
      {shown.length > 0 && (
        <ul>
          {shown.map((view) => (
            <Row key={keyOf(view)} view={current(view)} arranged={view} at={at} />
          ))}
        </ul>
      )}
      {shown.length < views.length && (
        <Fold label={label(views.length - shown.length)} unfold={() => setMost(shown.length + PAGE)} />
      )}
    </>
  );
}

export function Project({ card, ...rows }: RowsProps & { card: ProjectCard }): VNode {
  const states = card.sections.flatMap(({ views }) => views.map((view) => rows.current(view).state));
  const counts = STATES.map((state) => ({
    state,
    count: states.filter((each) => each === state).length,
  })).filter(({ count }) => count > 0);
  return (
    <section class="card project">
      <div class="project-head">
        <h2 class="title" dir="auto" title={card.folder}>
          {card.name}
        </h2>
        {counts.map(({ state, count }) => (
          <span
            class="count"
            role="img"
            aria-label={`${STATE_WORDS[state]}: ${count}`}
            title={STATE_WORDS[state]}
          >
            <Sign state={state} still />
            {count}
          </span>
        ))}
      </div>
      {card.sections.map(({ name, views }) => (
        <div key={name}>
          <h3>{name}</h3>
          <Rows
            {...rows}
            views={views}
            first={name === 'Inactive' ? 1 : name === 'Pinned' ? PAGE : SHOWN_AT_FIRST}
            label={(hidden) => `${hidden} more`}
          />
        </div>
      ))}
    </section>
  );
}
