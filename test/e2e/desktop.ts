import { execFileSync } from 'node:child_process';
import { PNG } from 'pngjs';

export const sh = (program, ...args) => execFileSync(program, args.map(String), { encoding: 'utf8' }).trim();

/** The test desktop's tray, at the top right. */
const TRAY = { x: 1280, width: 160, height: 32 };

const COLOURS = {
  amber: (r, g, b) => r > 220 && g > 130 && g < 195 && b < 80,
  green: (r, g, b) => r < 70 && g > 150 && b < 120,
  red: (r, g, b) => r > 200 && g < 90 && b < 90,
  grey: (r, g, b) => r > 120 && r < 160 && b - r > 8 && b - r < 20 && g < b,
};

function trayPixels() {
  const crop = `${TRAY.width}x${TRAY.height}+${TRAY.x}+0`;
  const { data } = PNG.sync.read(execFileSync('import', ['-window', 'root', '-crop', crop, 'png32:-']));
  return Object.entries(COLOURS).map(([colour, matches]) => {
    const xs = [];
    for (let i = 0; i < data.length; i += 4)
      if (matches(data[i], data[i + 1], data[i + 2])) xs.push((i / 4) % TRAY.width);
    return { colour, xs };
  });
}

/** The colours that the logos on screen are drawn in. */
export const trayColours = () =>
  trayPixels()
    .filter(({ xs }) => xs.length > 25)
    .map(({ colour }) => colour);

export function clickLogo(button = 1) {
  const xs = trayPixels().flatMap((found) => (found.xs.length > 25 ? found.xs : []));
  sh('xdotool', 'mousemove', TRAY.x + Math.min(...xs) + 8, TRAY.height / 2, 'click', button);
}

export const notificationCount = () => Number(sh('dunstctl', 'count', 'displayed'));

/** Closes the newest notification, and returns what it said. */
export function takeNotification() {
  sh('dunstctl', 'close');
  const [newest] = JSON.parse(sh('dunstctl', 'history')).data[0].toSorted(
    (a, b) => b.timestamp.data - a.timestamp.data,
  );
  return { title: newest.summary.data, body: newest.body.data };
}

export const screenshot = (file) => sh('import', '-window', 'root', file);
