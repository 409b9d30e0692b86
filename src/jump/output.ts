import type * as z from 'zod';
import type { RunResult } from '../system/run';

/** A program's JSON output, if it ran and has the expected shape. */
export function parsed<T extends z.ZodType>({ ok, stdout }: RunResult, schema: T): z.infer<T> | undefined {
  try {
    return ok ? schema.safeParse(JSON.parse(stdout)).data : undefined;
  } catch {
    return undefined;
  }
}

export function rowsOf({ stdout }: RunResult): string[][] {
  return stdout
    .split('\n')
    .filter((line) => line.trim())
    .map((line) => line.trim().split(/\s+/));
}
