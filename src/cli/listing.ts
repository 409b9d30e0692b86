import { oneLine } from '../core/text';
import { duration } from '../presentation/quantities';
import { nameOf, qualifiers, quietLine, requestLines, tally, wordsFor } from '../presentation/wording';
import type { SessionView, Snapshot } from '../protocol/snapshot';
import { paint, signed } from './terminal';

/** Long enough to tell the ids apart. Codex's begin with the time, so they share their start. */
function prefixLength(ids: readonly string[]): number {
  const sorted = ids.toSorted();
  const shared = (a: string, b = ''): number =>
    Array.from(a).findIndex((character, index) => character !== b[index]);
  return sorted.reduce((length, id, index) => Math.max(length, shared(id, sorted[index + 1]) + 1), 8);
}

function detailOf(view: SessionView, now: number): string {
  const seen =
    view.acknowledged && view.state !== 'idle' && view.state !== 'archived' ? 'acknowledged' : undefined;
  return [...qualifiers(view, now), seen, quietLine(view, now), view.queue.problem, view.wants]
    .filter(Boolean)
    .join(' · ');
}

export function listing(
  { sessions, reminders, roots, logos }: Snapshot,
  now: number,
  width: number,
): string[] {
  if (sessions.length === 0) {
    const folders = roots.map(
      ({ folder, exists }) => `  ${oneLine(folder, 300)}${exists ? '' : ' (not there yet)'}`,
    );
    const agents = logos.map(({ name }) => name).join(' or ');
    return [`No sessions yet. Start ${agents} and they will show here. Watching:`, ...folders];
  }
  const idWidth = prefixLength(sessions.map(({ session }) => session));
  const wordsWidth = sessions.reduce((most, view) => Math.max(most, wordsFor(view).length), 0);
  const room = Math.max(20, width - idWidth - wordsWidth - 36);

  const rows = sessions.flatMap((view) => {
    const facts = `${duration(now - view.since).padStart(10)}  ${view.provider.padEnd(6)}  ${view.session.slice(0, idWidth).padEnd(idWidth)}`;
    const detail = detailOf(view, now);
    const row = `${signed(view, wordsFor(view).padEnd(wordsWidth))}${paint('grey', facts)}  ${nameOf(view, room)}`;
    if (view.request) {
      const how = paint('grey', `turnlight allow ${view.request.id}, or deny`);
      return [row, ...[...requestLines(view.request), how].map((line) => `  ${line}`)];
    }
    return detail ? [row, `  ${paint('grey', oneLine(detail, Math.max(20, width - 3)))}`] : [row];
  });
  return [paint('bold', reminders.length > 0 ? tally(reminders) : 'Nothing needs you'), '', ...rows];
}
