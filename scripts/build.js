// Bundles the command, the app and the panel into out/.
import fs from 'node:fs';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { writeLogos } from './logos.js';
import { writeSounds } from './sounds.js';
import { writeNotices } from './notices.js';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
const { dependencies, optionalDependencies } = JSON.parse(fs.readFileSync('package.json', 'utf8'));

const shared = {
  bundle: true,
  outdir: 'out',
  logLevel: 'warning',
  metafile: true,
  legalComments: 'none',
  minifyWhitespace: true,
  minifySyntax: true,
};
const node = { ...shared, platform: 'node', target: 'node20' };

fs.rmSync('out', { recursive: true, force: true });
await writeLogos('out/logos');
const bundles = await Promise.all([
  build({
    ...node,
    entryPoints: {
      cli: 'src/cli/index.ts',
      main: 'src/executable.ts',
      'console-window': 'src/jump/console-window.ts',
    },
    format: 'esm',
    splitting: true,
    mainFields: ['module', 'main'],
    // ps-list finds its Windows helper beside its own file, so the runtime dependencies stay outside.
    external: ['bufferutil', 'utf-8-validate', ...Object.keys({ ...dependencies, ...optionalDependencies })],
    // Bundled CommonJS packages require Node's own modules.
    banner: {
      js: "import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);",
    },
  }),
  build({
    ...node,
    entryPoints: { preload: 'src/main/preload.ts' },
    format: 'cjs',
    outExtension: { '.js': '.cjs' },
    external: ['electron'],
  }),
  build({
    ...shared,
    entryPoints: { panel: 'src/renderer/index.tsx', styles: 'src/renderer/styles/index.css' },
    target: 'chrome140',
  }),
]);
fs.copyFileSync('src/renderer/panel.html', 'out/panel.html');
writeSounds('out/sounds');
fs.chmodSync('out/cli.js', 0o755);
writeNotices(
  'out/THIRD-PARTY-NOTICES.txt',
  bundles.map(({ metafile }) => metafile),
);
