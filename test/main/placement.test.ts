import { expect, test } from 'vitest';
import { likelyLogo, placePanel } from '../../src/main/placement';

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

test.each([
  ['top', 30, 38],
  ['bottom', 0, 364],
])(
  'with nothing to tell where the logo is, it opens at the right end of a bar at the %s',
  (_edge, y, top) => {
    const workArea = { x: 0, y, width: 1440, height: 870 };
    const logo = likelyLogo({ bounds: { x: 0, y: 0, width: 1440, height: 900 }, workArea });
    expect(placePanel(logo, { width: 420, height: 500 }, workArea)).toMatchObject({ x: 1014, y: top });
  },
);
