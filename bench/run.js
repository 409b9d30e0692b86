// Measures each figure beside its baseline, and prints a table. usage: npm run bench -- [figure...]
import os from 'node:os';
import { cpu, growth, memory, responsiveness } from './app.js';
import { historyHome } from './homes.js';
import { latency } from './latency.js';
import { longLine } from './long-line.js';
import { report } from './statistics.js';
import { status } from './status.js';

function history(count, memoryGoal) {
  let home;
  return {
    size: count.toLocaleString('en'),
    memoryGoal,
    get home() {
      return (home ??= historyHome(count));
    },
  };
}
const [small, large] = [history(2000, 1.4), history(20_000, 1.7)];

const ON_NODE = {
  latency,
  status: () => [small, large].forEach(({ home, size }) => status(home, size)),
  'long-line': longLine,
};
const IN_THE_APP = {
  cpu: () => cpu(small.home),
  memory: () => memory([small, large]),
  growth,
  panel: () => responsiveness(large),
};

const figures = { ...ON_NODE, ...IN_THE_APP };
const asked = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(figures);
const unknown = asked.find((name) => !(name in figures));
if (unknown) throw new Error(`there is no figure "${unknown}"; there are ${Object.keys(figures).join(', ')}`);

console.log(
  `${os.cpus().length} cores of ${os.cpus()[0].model}, ${process.platform}, Node ${process.version}\n`,
);
report('Figure', 'Turnlight', 'Baseline', 'Goal');
for (const name of asked) {
  const runnable = name in ON_NODE || (process.platform === 'linux' && process.env.DISPLAY);
  if (runnable) await figures[name]();
  else console.log(`"${name}" needs a Linux desktop, such as "test/tools/desktop npm run bench".`);
}
