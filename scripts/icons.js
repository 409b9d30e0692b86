// Renders the app's icon for each system, from assets/icon.svg.
import fs from 'node:fs';
import { ico, png } from './logos.js';

const ICNS_SIZES = { ic11: 32, ic12: 64, ic07: 128, ic13: 256, ic08: 256, ic14: 512, ic09: 512, ic10: 1024 };

/** An .icns file is a chunk of chunks, each with its type and its length. */
function chunk(type, content) {
  const header = Buffer.alloc(8, type);
  header.writeUInt32BE(content.length + 8, 4);
  return Buffer.concat([header, content]);
}

/** The npm package takes only the small ones for macOS and Windows. */
export function writeIcons(folder, largest = Infinity) {
  const svg = fs.readFileSync('assets/icon.svg', 'utf8');
  // Only macOS wants a margin around the tile.
  const filling = svg.replace('viewBox="0 0 1024 1024"', 'viewBox="92 92 840 840"');
  fs.mkdirSync(folder, { recursive: true });
  const images = Object.entries(ICNS_SIZES)
    .filter(([, size]) => size <= largest)
    .map(([type, size]) => chunk(type, png(svg, size)));
  fs.writeFileSync(`${folder}/icon.icns`, chunk('icns', Buffer.concat(images)));
  fs.writeFileSync(
    `${folder}/icon.ico`,
    ico(
      filling,
      [16, 24, 32, 48, 64, 256].filter((size) => size <= largest),
    ),
  );
  if (largest < Infinity) return;
  fs.mkdirSync(`${folder}/linux`, { recursive: true });
  for (const size of [16, 32, 48, 128, 256, 512])
    fs.writeFileSync(`${folder}/linux/${size}x${size}.png`, png(filling, size));
}
