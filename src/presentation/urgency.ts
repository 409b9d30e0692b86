import { priorityOf } from '../core/ranking';
import { keyOf } from '../core/session';
import { isWait, type State } from '../core/states';
import type { Overview, SessionView, Snapshot } from '../protocol/snapshot';

type Listed = Pick<SessionView, 'session' | 'state' | 'acknowledged' | 'since' | 'activeAt'>;

/** The one order of every list and count. All three waits count as `waiting`. */
const URGENCY = ['waiting', 'stopped', 'signed-out', 'finished', 'limited', 'working'] as const;
const WORKING = URGENCY.indexOf('working');

/** A state's place in that order. */
export function urgencyOf(state: State): number {
  const place = URGENCY.findIndex((kind) => kind === (isWait(state) ? 'waiting' : state));
  return place < 0 ? URGENCY.length : place;
}

function placeOf(view: Listed): number {
  // An acknowledged wait or stop comes after work, and before what is idle.
  return view.acknowledged ? URGENCY.length + (priorityOf(view) === 1 ? -0.5 : 0) : urgencyOf(view.state);
}

/** What needs the user, the longest-standing first; then work; then the rest, the latest first. */
export function byUrgency(a: Listed, b: Listed): number {
  const place = placeOf(a);
  // Not work by its latest activity: rows would trade places with every record.
  const byTime =
    place < WORKING ? a.since - b.since : place === WORKING ? b.since - a.since : b.activeAt - a.activeAt;
  return place - placeOf(b) || byTime || (a.session < b.session ? -1 : 1);
}

export function snapshotOf(sessions: Iterable<SessionView>, overview: Overview): Snapshot {
  return { version: 1, ...overview, sessions: [...sessions].sort(byUrgency) };
}

/** The sessions that hold a reminder, the most urgent first. */
export function inNeed({ sessions, reminders }: Snapshot): SessionView[] {
  const keys = new Set(reminders.map(keyOf));
  return sessions.filter((view) => keys.has(keyOf(view)));
}

/** "2 waiting · 1 finished · 3 working". It holds no transcript text, which tmux or a prompt could expand. */
export function statusLine(sessions: readonly SessionView[]): string {
  const places = sessions.filter((view) => !view.acknowledged).map(({ state }) => urgencyOf(state));
  const counted = URGENCY.flatMap((kind, place) => {
    const count = places.filter((each) => each === place).length;
    return count > 0 ? `${count} ${kind}` : [];
  });
  return counted.join(' · ') || 'idle';
}
