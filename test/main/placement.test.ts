import { expect, test } from 'vitest';
import { isPlaced, likelyLogo, placePanel } from '../../src/main/placement';

const SIZE = { width: 400, height: 500 };
const logo = (x, y) => ({ x, y, width: 24, height: 24 });

test.each([
  ['top', logo(1000, 0), { x: 0, y: 24, width: 1440, height: 876 }, { x: 812, y: 30 }],
  ['top, in the corner', logo(1416, 0), { x: 0, y: 24, width: 1440, height: 876 }, { x: 1034, y: 30 }],
  ['bottom', logo(1000, 868), { x: 0, y: 0, width: 1440, height: 860 }, { x: 812, y: 354 }],
  ['left', logo(12, 800), { x: 48, y: 0, width: 1392, height: 900 }, { x: 54, y: 394 }],
  ['right', logo(1404, 400), { x: 0, y: 0, width: 1392, height: 900 }, { x: 986, y: 162 }],
  [
    'top of a display to the left',
    logo(-300, -200),
    { x: -1920, y: -176, width: 1920, height: 1056 },
    { x: -488, y: -170 },
  ],
])('the panel opens beside a bar at the %s', (_edge, anchor, area, corner) => {
  expect(placePanel(anchor, SIZE, area)).toEqual({ ...corner, ...SIZE });
});

test('it shrinks to fit a small display', () => {
  expect(placePanel(logo(100, 0), SIZE, { x: 0, y: 24, width: 800, height: 400 })).toEqual({
    x: 6,
    y: 30,
    width: 400,
    height: 388,
  });
});

const bounds = { x: 0, y: 0, width: 1440, height: 900 };

test.each([
  ['a bar at the top', 'bottom', { y: 40, height: 860 }, { x: 1014, y: 46 }],
  ['a bar at the bottom', 'top', { height: 860 }, { x: 1014, y: 354 }],
  ['a bar at the left', 'bottom', { x: 60, width: 1380 }, { x: 66, y: 394 }],
  ['a bar at the right', 'bottom', { width: 1380 }, { x: 954, y: 394 }],
  ['a taskbar that hides itself', 'bottom', {}, { x: 1014, y: 362 }],
  ['a menu bar and a dock', 'top', { y: 40, height: 780 }, { x: 1014, y: 46 }],
])(
  'with nothing to tell where the logo is, it opens at the far end of %s',
  (_bar, usualEdge, free, corner) => {
    const workArea = { ...bounds, ...free };
    const likely = likelyLogo({ bounds, workArea }, usualEdge);
    expect(placePanel(likely, { width: 420, height: 500 }, workArea)).toMatchObject(corner);
  },
);

test.each([
  [logo(1300, 870), true],
  [logo(12, 800), true],
  [logo(0, 876), false],
  [logo(20, 900), false],
  [{ x: 1300, y: 870, width: 0, height: 0 }, false],
])('a logo at %j has been placed: %s', (area, placed) => {
  expect(isPlaced(area, { bounds })).toBe(placed);
});
