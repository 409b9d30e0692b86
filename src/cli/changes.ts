import { keyOf } from '../core/session';
import type { SessionView } from '../protocol/snapshot';

/** Not the times and counts that move with every record. */
function essence(view: SessionView): string {
  const { state, reason, acknowledged, background, title, cwd, skippedLines, turn } = view;
  return JSON.stringify([
    state,
    reason,
    acknowledged,
    background,
    title,
    cwd,
    view.project,
    skippedLines,
    turn,
    view.request?.id,
    view.queue,
    view.wakes,
    view.machine,
    view.stale,
    view.phase === 'awaiting' && view.since,
  ]);
}

/** What a program may follow as well, and would bury a person in lines. */
function doings({ activity, progress, model, terminal, branch, call, costUsd, lost }: SessionView): string {
  return JSON.stringify([activity, progress, model, terminal, branch, call, costUsd, lost]);
}

/** Picks out the updates that are worth a line of `watch`. */
export class NotableChanges {
  private readonly last = new Map<string, SessionView>();

  constructor(private readonly reader: 'person' | 'program') {}

  of(changed: readonly SessionView[], removed: readonly string[]): (SessionView & { removed?: true })[] {
    const notable = changed.filter((view) => {
      const before = this.last.get(keyOf(view));
      this.last.set(keyOf(view), view);
      return (
        !before ||
        essence(before) !== essence(view) ||
        (this.reader === 'program' && doings(before) !== doings(view))
      );
    });
    // A session that leaves the list must not stay "working" in a reader's mind.
    const farewells = removed.flatMap((key) => {
      const view = this.last.get(key);
      this.last.delete(key);
      return view
        ? {
            ...view,
            ...({
              state: 'idle',
              phase: 'idle',
              reason: null,
              background: 0,
              activity: null,
              removed: true,
            } as const),
          }
        : [];
    });
    return [...notable, ...farewells];
  }
}
