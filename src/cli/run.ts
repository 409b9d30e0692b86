import { messageOf, oneLine } from '../core/text';
import { codeOf } from '../system/files';
import { realSystem } from '../system/system';
import { buildProgram } from './program';

/** Runs one command line, and ends the process. */
export async function run(args: string[]): Promise<never> {
  // A reader such as `head` may leave early.
  process.stdout.on('error', (error) => process.exit(codeOf(error) === 'EPIPE' ? 0 : 1));
  try {
    await buildProgram(realSystem()).parseAsync(args, { from: 'user' });
  } catch (error) {
    process.stderr.write(`turnlight: ${oneLine(messageOf(error), 2000)}\n`);
    process.exitCode = 1;
  }
  // A probe that hangs must not keep a finished command alive.
  await new Promise((resolve) => process.stdout.write('', resolve));
  process.exit(process.exitCode);
}
