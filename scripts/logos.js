// Renders the tray logos and signs, from the same shapes that the panel draws.
import fs from 'node:fs';
import { Resvg } from '@resvg/resvg-js';
import { build } from 'esbuild';

/** Mid-tones, as one image has to stand out by 3 to 1 from a light bar and from a dark one. */
const INKS = {
  green: '#179e4b',
  amber: '#ffb224',
  'amber-edge': '#c97800',
  red: '#e5383e',
  grey: '#868b94',
  dark: '#2b1d00',
  light: '#ffffff',
};

/** One for each of Windows' scales, from 100% to 400%, so that none is stretched. */
const WINDOWS_SIZES = [16, 20, 24, 28, 32, 36, 40, 48, 56, 64];

export function png(svg, size) {
  return new Resvg(svg, { fitTo: { mode: 'width', value: size }, font: { loadSystemFonts: false } })
    .render()
    .asPng();
}

/** An .ico file is a directory of PNGs. */
export function ico(svg, sizes) {
  const images = sizes.map((size) => png(svg, size));
  const directory = Buffer.alloc(6 + 16 * images.length);
  directory.writeUInt16LE(1, 2);
  directory.writeUInt16LE(images.length, 4);
  let offset = directory.length;
  images.forEach((image, index) => {
    const entry = 6 + 16 * index;
    directory.fill(sizes[index] % 256, entry, entry + 2);
    directory.writeUInt16LE(1, entry + 4);
    directory.writeUInt16LE(32, entry + 6);
    directory.writeUInt32LE(image.length, entry + 8);
    directory.writeUInt32LE(offset, entry + 12);
    offset += image.length;
  });
  return Buffer.concat([directory, ...images]);
}

async function importSource(contents) {
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: 'src' },
    bundle: true,
    format: 'esm',
    platform: 'node',
    write: false,
  });
  return import(`data:text/javascript;base64,${Buffer.from(outputFiles[0].text).toString('base64')}`);
}

export async function writeLogos(folder) {
  const { PROVIDERS, STATES, logoShapesOf, shapesOf, transformOf } = await importSource(
    "export * from './presentation/signs'; export * from './core/states'; export * from './providers';",
  );
  const path = (shape) =>
    `<path d="${shape.path}" fill="${INKS[shape.fill] ?? 'none'}" stroke="${INKS[shape.stroke] ?? 'none'}"
      stroke-width="${shape.width ?? 0}" stroke-dasharray="${shape.dashes ?? 'none'}" transform="${transformOf(shape) ?? ''}"/>`;
  const svg = (shapes, margin = 0) =>
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="${-margin} ${-margin} ${16 + 2 * margin} ${16 + 2 * margin}"
      stroke-linecap="round" stroke-linejoin="round">${shapes.map(path).join('')}</svg>`;

  function write(name, shapes) {
    fs.writeFileSync(`${folder}/${name}.png`, png(svg(shapes), 16));
    fs.writeFileSync(`${folder}/${name}@2x.png`, png(svg(shapes), 32));
    // Linux bars stretch an icon to their full height.
    fs.writeFileSync(`${folder}/${name}-large.png`, png(svg(shapes, 2), 48));
  }

  fs.mkdirSync(folder, { recursive: true });
  for (const state of STATES) {
    write(`sign-${state}`, shapesOf(state));
    for (const { id, outline } of state === 'archived' ? [] : PROVIDERS) {
      write(`${id}-${state}`, logoShapesOf(state, outline));
      fs.writeFileSync(`${folder}/${id}-${state}.ico`, ico(svg(logoShapesOf(state, outline)), WINDOWS_SIZES));
    }
  }
}
