import type { JumpResult, SessionLocation } from '../core/location';
import { jump, type JumpOptions } from './jump';
import type { Tools } from './session-process';

/** The monitor's side of a jump. */
export interface Guide {
  locate(): Promise<{ where: SessionLocation; key: string; reminder: string | null }>;
  /** Acknowledges the reminder that stood when the jump began, and remembers a picked terminal. */
  arrived(arrival: { key: string; reminder: string | null; pick?: number }): Promise<unknown>;
}

/** Runs in the process that got the click, as only that one may take the foreground on Windows. */
export async function follow(guide: Guide, tools: Tools, options: JumpOptions): Promise<JumpResult> {
  const { where, key, reminder } = await guide.locate();
  const result = await jump(where, tools, options);
  if (result.reached !== 'nothing') await guide.arrived({ key, reminder, pick: options.pick });
  return result;
}
