import type { VNode } from 'preact';
import type { State } from '../core/states';
import { shapesOf, transformOf, type Shape } from '../presentation/signs';

export function Drawing({ shapes, kind }: { shapes: Shape[]; kind: string }): VNode {
  return (
    <svg class={kind} viewBox="0 0 16 16" aria-hidden="true">
      {shapes.map((shape) => (
        <path
          d={shape.path}
          class={`fill-${shape.fill ?? 'none'} stroke-${shape.stroke ?? 'none'}`}
          stroke-width={shape.width}
          stroke-dasharray={shape.dashes}
          transform={transformOf(shape)}
        />
      ))}
    </svg>
  );
}

/** Always beside its words, which are what a screen reader gets. */
export function Sign({ state, faded, still }: { state: State; faded?: boolean; still?: boolean }): VNode {
  return (
    <span class={`sign sign-${state}${faded ? ' faded' : ''}${still ? ' still' : ''}`}>
      <Drawing shapes={shapesOf(state)} kind="drawing" />
    </span>
  );
}
