#!/usr/bin/env node
import { messageOf, oneLine } from '../core/text';
import { codeOf } from '../system/files';
import { realSystem } from '../system/system';
import { buildProgram } from './program';

// A reader such as `head` may leave early.
process.stdout.on('error', (error) => process.exit(codeOf(error) === 'EPIPE' ? 0 : 1));

try {
  await buildProgram(realSystem()).parseAsync();
} catch (error) {
  process.stderr.write(`turnlight: ${oneLine(messageOf(error), 600)}\n`);
  process.exitCode = 1;
}
// A probe that hangs must not keep a finished command alive.
process.stdout.write('', () => process.exit());
