import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import ts from 'typescript-eslint';
import { importsRule } from './scripts/lint/imports.js';

const BELOW_THE_MONITOR = ['core', 'protocol', 'presentation', 'system', 'providers'];
const FOR_SHELLS = ['core', 'protocol', 'presentation', 'system', 'feed', 'jump'];

/**
 * What each folder of src may import: other `folders`, other folders' `types`, and which `packages`. An `isolated`
 * subfolder is not for its neighbours, and the subfolders of a `closed` one are not for other layers.
 */
const LAYERS = {
  core: { folders: [], packages: /^$/ },
  protocol: { folders: ['core'], packages: /^zod$/ },
  presentation: { folders: ['core', 'protocol'], packages: /^$/ },
  system: { folders: [] },
  providers: {
    folders: ['core'],
    types: ['system'],
    packages: /^(zod|quick-lru|node:path)$/,
    isolated: /^(?!jsonl$)/,
    closed: true,
  },
  monitor: { folders: BELOW_THE_MONITOR },
  features: { folders: [...BELOW_THE_MONITOR, 'monitor'], isolated: /./ },
  feed: { folders: [...BELOW_THE_MONITOR, 'monitor', 'features'] },
  jump: { folders: ['core', 'presentation', 'system'] },
  main: { folders: FOR_SHELLS, packages: /^(?!preact)/ },
  cli: { folders: FOR_SHELLS },
  renderer: { folders: ['core', 'protocol', 'presentation'], packages: /^preact/ },
};

export default defineConfig(
  { ignores: ['out', 'release'] },
  js.configs.recommended,
  ts.configs.recommended,
  { rules: { 'no-undef': 'off', eqeqeq: 'error' } },
  {
    files: ['src/**/*.{ts,tsx}'],
    extends: [ts.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    plugins: { turnlight: { rules: { imports: importsRule } } },
    rules: {
      'turnlight/imports': ['error', LAYERS],
      'no-console': 'error',
      '@typescript-eslint/explicit-module-boundary-types': 'error',
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      '@typescript-eslint/no-confusing-void-expression': 'off',
      '@typescript-eslint/switch-exhaustiveness-check': [
        'error',
        { considerDefaultExhaustiveForUnions: true },
      ],
    },
  },
  {
    files: ['src/core/**/*.ts'],
    rules: {
      'no-restricted-globals': [
        'error',
        'Date',
        'process',
        'Buffer',
        'window',
        'document',
        'setTimeout',
        'performance',
      ],
    },
  },
);
