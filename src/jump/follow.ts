import type { JumpResult, Whereabouts } from '../core/whereabouts';
import type { Tools } from './host';
import { jump } from './jump';
import type { JumpOptions } from './jump';

/** The monitor's side of a jump. */
export interface Guide {
  locate(): Promise<{ where: Whereabouts; key: string; reminder: string | null }>;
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
