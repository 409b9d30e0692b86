import * as z from 'zod';
import type { Progress } from '../core/evidence';
import { clip, maybeText } from './parsing';

/** An entry of an agent's task list. */
export const listedTask = z.object({ status: z.string(), activeForm: maybeText });
export type ListedTask = z.infer<typeof listedTask>;

export function progressOf(tasks: readonly ListedTask[]): Progress | undefined {
  if (tasks.length === 0) return undefined;
  const current = tasks.find(({ status }) => status === 'in_progress')?.activeForm;
  return {
    done: tasks.filter(({ status }) => status === 'completed').length,
    total: tasks.length,
    current: current && clip.title(current),
  };
}
