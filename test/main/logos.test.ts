import fs from 'node:fs';
import { PNG } from 'pngjs';
import { expect, test } from 'vitest';

const BARS = { light: 0xf3, dark: 0x20, 'high-contrast white': 0xff, 'high-contrast black': 0 };
const LOGOS = fs.readdirSync('out/logos').flatMap((file) => /^(.*)\.ico$/.exec(file)?.[1] ?? []);

function luminance(channels) {
  const [r, g, b] = channels.map((value) =>
    value <= 10 ? value / 3294 : ((value / 255 + 0.055) / 1.055) ** 2.4,
  );
  return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
}

/** How many of its pixels stand out from the bar by WCAG's 3 to 1. */
function standingOut({ data }, grey) {
  const bar = luminance([grey, grey, grey]);
  let count = 0;
  for (let at = 0; at < data.length; at += 4) {
    const alpha = data[at + 3] / 255;
    const ink = luminance([...data.subarray(at, at + 3)].map((value) => value * alpha + grey * (1 - alpha)));
    if (Math.max(ink / bar, bar / ink) >= 3) count += 1;
  }
  return count;
}

test.each(Object.entries(BARS))('every logo stands out from a %s bar', (_name, grey) => {
  const faint = LOGOS.filter(
    (name) => standingOut(PNG.sync.read(fs.readFileSync(`out/logos/${name}.png`)), grey) < 12,
  );
  expect([LOGOS.length > 0, faint]).toEqual([true, []]);
});

test('Windows has an image drawn for each of its scales', () => {
  const icon = fs.readFileSync(`out/logos/${LOGOS[0]}.ico`);
  const sizes = Array.from({ length: icon.readUInt16LE(4) }, (_, index) => icon[6 + 16 * index]);
  expect(sizes.map((size) => (size / 16) * 100)).toEqual([100, 125, 150, 175, 200, 225, 250, 300, 350, 400]);
});
