import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import ts from 'typescript-eslint';

const FOLDERS = ['core', 'protocol', 'system', 'providers', 'monitor', 'jump', 'main', 'renderer', 'cli'];
const BELOW_THE_SHELLS = ['core', 'protocol', 'system', 'providers', 'monitor', 'jump'];

/** What each folder may import: other folders, their types only, and which packages it may not. */
const LAYERS = {
  core: { folders: [], banned: '^[^.]' },
  protocol: { folders: ['core'], banned: '^(?!\\.|zod$)' },
  system: { folders: [] },
  providers: { folders: ['core'], types: ['system'], banned: '^(?!\\.|zod$|node:path$)' },
  monitor: { folders: ['core', 'protocol', 'system', 'providers'] },
  jump: { folders: ['core', 'system'] },
  main: { folders: BELOW_THE_SHELLS, banned: '^preact' },
  renderer: { folders: ['core', 'protocol'], banned: '^(?!\\.|preact)' },
  cli: { folders: BELOW_THE_SHELLS },
};

function layer([name, { folders, types = [], banned = '^electron$' }]) {
  const message = `src/${name} may not import this: see docs/architecture.md.`;
  const others = FOLDERS.filter((other) => other !== name && !folders.includes(other));
  const patterns = others.map((other) => ({
    regex: `^(\\.\\./)+${other}/`,
    allowTypeImports: types.includes(other),
    message,
  }));
  return {
    files: [`src/${name}/**`],
    ignores: ['**/*.css', '**/*.html'],
    rules: {
      '@typescript-eslint/no-restricted-imports': [
        'error',
        { patterns: [...patterns, { regex: banned, message }] },
      ],
    },
  };
}

export default defineConfig(
  { ignores: ['out', 'release'] },
  js.configs.recommended,
  ts.configs.recommended,
  { rules: { 'no-undef': 'off', eqeqeq: 'error' } },
  {
    files: ['src/**/*.{ts,tsx}'],
    extends: [ts.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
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
  Object.entries(LAYERS).map(layer),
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
