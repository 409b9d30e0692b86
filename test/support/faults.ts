/** What Turnlight may say for each thing on the screen, and whether that is news. */
const SCREENS = {
  ready: { states: ['unlisted', 'idle', 'finished'] },
  working: { states: ['working'] },
  interrupted: { states: ['idle'] },
  closed: { states: ['unlisted', 'idle', 'finished', 'archived'] },
  question: { states: ['waiting-answer'], news: true },
  permission: { states: ['waiting-permission'], news: true },
  finished: { states: ['finished'], news: true },
  limit: { states: ['limited'], news: true },
  auth: { states: ['signed-out'], news: true },
  error: { states: ['stopped'], news: true },
  died: { states: ['stopped'], news: true },
};

/** Every wrong state, missed alert and false alert of a replay, in words. */
export function faultsOf({ checkpoints, alerts }, alsoRight = {}) {
  const right = ({ state, also = [] }) => [...SCREENS[state].states, ...also, ...(alsoRight[state] ?? [])];
  const faults = [];
  for (const checkpoint of checkpoints) {
    const { state = 'unlisted', background } = checkpoint.view ?? {};
    const behind = checkpoint.state === 'finished' && checkpoint.background;
    const holds = behind
      ? ['finished', 'working'].includes(state) && background > 0
      : right(checkpoint).includes(state);
    if (!holds) faults.push(`${state} for ${checkpoint.state}`);
  }

  const unexplained = [...alerts];
  for (const session of new Set(checkpoints.map((each) => each.session))) {
    const own = checkpoints.filter((each) => each.session === session);
    // A stretch of checkpoints with one state is one piece of news.
    for (let from = 0, to = 0; from < own.length; from = ++to) {
      while (own[to + 1]?.state === own[from].state) to += 1;
      const take = (states) => {
        const within = ({ time }) => time > (own[from - 1]?.time ?? 0) && time <= own[to].time + 1000;
        const index = unexplained.findIndex(
          (alert) => alert.session === session && states.includes(alert.state) && within(alert),
        );
        return index >= 0 && unexplained.splice(index, 1);
      };
      if (own[from].afterFinish || own[to].afterFinish) take(['finished']);
      const held = own[from].state === 'finished' && own[to].background;
      const due = SCREENS[own[from].state].news && own[from].alert !== false && !held;
      if (due && !take(right(own[from]))) faults.push(`no alert for ${own[from].state}`);
    }
  }
  return [...faults, ...unexplained.map(({ state }) => `false alert: ${state}`)];
}
