import { execFile, spawn } from 'node:child_process';

interface RunOptions {
  timeoutMs?: number;
  env?: Record<string, string>;
  input?: string;
  cwd?: string;
}

export interface RunResult {
  ok: boolean;
  stdout: string;
  /** What the program said, or why it did not run. */
  stderr: string;
}

/** Runs a program with an argument list and no shell. Never rejects. */
export type Run = (program: string, args: readonly string[], options?: RunOptions) => Promise<RunResult>;

export const run: Run = (program, args, { timeoutMs = 3000, env, input, cwd } = {}) =>
  new Promise((resolve) => {
    const options = {
      timeout: timeoutMs,
      killSignal: 'SIGKILL' as const,
      env: { ...process.env, ...env },
      cwd,
      windowsHide: true,
      maxBuffer: 16 * 1024 * 1024,
    };
    try {
      const child = execFile(program, args, options, (error, stdout, stderr) => {
        const cause = error?.killed
          ? `it did not end within ${timeoutMs / 1000} s`
          : stderr.trim() || error?.message;
        resolve({ ok: !error, stdout, stderr: cause ?? '' });
      });
      // A program may end without reading its input.
      child.stdin?.on('error', () => undefined).end(input);
    } catch (error) {
      resolve({ ok: false, stdout: '', stderr: String(error) });
    }
  });

/** Starts a program that outlives us, and says whether it started. */
export type Launch = (
  program: string,
  args: readonly string[],
  options?: Pick<RunOptions, 'cwd' | 'env'>,
) => Promise<boolean>;

export const launch: Launch = (program, args, { cwd, env } = {}) =>
  new Promise((resolve) => {
    const child = spawn(program, args, {
      cwd,
      env: { ...process.env, ...env },
      detached: true,
      stdio: 'ignore',
    });
    child.on('error', () => resolve(false)).on('spawn', () => resolve(true));
    child.unref();
  });
