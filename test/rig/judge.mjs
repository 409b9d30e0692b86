// Holds what a monitor reported against what the terminal showed. Pure: usable on live runs and on replays.
// checkpoints: { time, session, state, note, background?, also?, unhooked?, alert?, afterFinish?, anew? }
// reports:     { time, type: 'state' | 'alert', session, state, background? }

/** The monitor states that are right for each state of the screen. `none`: the session is not listed. */
const RIGHT = {
  ready: ['none', 'idle', 'finished'],
  working: ['working'],
  question: ['waiting-answer'],
  permission: ['waiting-permission'],
  finished: ['finished'],
  interrupted: ['idle'],
  limit: ['limited'],
  auth: ['signed-out'],
  error: ['stopped'],
  died: ['stopped'],
  closed: ['none', 'idle', 'finished', 'archived'],
};
const ALERTING = new Set(['question', 'permission', 'finished', 'limit', 'auth', 'error', 'died']);
const ALERT_GRACE_MS = 1000;

const accepted = (checkpoint) => [...RIGHT[checkpoint.state], ...(checkpoint.also ?? [])];

function holds(checkpoint, report) {
  const state = report?.state ?? 'none';
  if (checkpoint.state !== 'finished' || !checkpoint.background) return accepted(checkpoint).includes(state);
  return ['finished', 'working'].includes(state) && report.background > 0;
}

/** Runs of checkpoints in which one session stays in one state. Each run is at most one piece of news. `anew` begins another. */
function episodes(checkpoints) {
  const runs = [];
  const latest = new Map();
  for (const checkpoint of checkpoints) {
    const run = latest.get(checkpoint.session);
    if (run?.first.state === checkpoint.state && !checkpoint.anew) {
      run.last = checkpoint;
    } else {
      const next = { first: checkpoint, last: checkpoint, after: run?.last.time ?? -Infinity };
      latest.set(checkpoint.session, next);
      runs.push(next);
    }
  }
  return runs;
}

export function judge(checkpoints, reports) {
  const wrongStates = [];
  for (const checkpoint of checkpoints) {
    const report = reports.findLast(
      (r) => r.type === 'state' && r.session === checkpoint.session && r.time <= checkpoint.time,
    );
    if (!holds(checkpoint, report)) wrongStates.push({ checkpoint, got: report?.state ?? 'none' });
  }

  const unclaimed = new Set(reports.filter((r) => r.type === 'alert'));
  const claim = ({ first, last, after }, states) => {
    const alert = [...unclaimed].find(
      (a) =>
        a.session === first.session &&
        states.includes(a.state) &&
        a.time > after &&
        a.time <= last.time + ALERT_GRACE_MS,
    );
    unclaimed.delete(alert);
    return alert;
  };

  const missedAlerts = [];
  const delivered = [];
  for (const run of episodes(checkpoints)) {
    const { first, last } = run;
    if (first.afterFinish || last.afterFinish) claim(run, ['finished']);
    const held = first.state === 'finished' && last.background;
    if (!ALERTING.has(first.state) || first.alert === false || held) continue;
    const alert = claim(run, accepted(first));
    if (alert) delivered.push({ checkpoint: first, alert });
    else missedAlerts.push(first);
  }
  return {
    checkpoints: checkpoints.length,
    wrongStates,
    delivered,
    missedAlerts,
    falseAlerts: [...unclaimed],
  };
}

/**
 * `judge` for a monitor that has no hooks. Where only a hook proves a state, the checkpoint's `unhooked`
 * states are right too, with an alert or without.
 */
export function judgeWithoutHooks(checkpoints, reports) {
  const widened = checkpoints.map((each) => ({
    ...each,
    also: [...(each.also ?? []), ...(each.unhooked ?? [])],
  }));
  const judgement = judge(widened, reports);
  return { ...judgement, missedAlerts: judgement.missedAlerts.filter(({ unhooked }) => !unhooked) };
}

/** Every wrong state, missed alert and false alert of a judgement, in words. */
export const faultsIn = ({ wrongStates, missedAlerts, falseAlerts }) => [
  ...wrongStates.map(
    ({ checkpoint: { state, background, note }, got }) =>
      `screen ${state}${background ? ' with background work' : ''}, monitor ${got} (${note})`,
  ),
  ...missedAlerts.map(({ state, note }) => `no alert for ${state} (${note})`),
  ...falseAlerts.map(({ state }) => `an alert that was not due: ${state}`),
];
