// Runs an app until its tray shows the wanted image, and prints how long the process has run by then.
import { app, Tray } from 'electron';

// Every logo gets a tooltip with its image, and the empty app gives its own one a menu.
const shows = process.env.BENCH_TOOLTIP ? 'setToolTip' : 'setContextMenu';
const original = Tray.prototype[shows];
Tray.prototype[shows] = function (given) {
  original.call(this, given);
  if (process.env.BENCH_TOOLTIP && !given.includes(process.env.BENCH_TOOLTIP)) return;
  console.log(Date.now() - Number(process.env.BENCH_STARTED_AT));
  app.exit();
};
await import(process.env.BENCH_APP);
