import { askOnce } from '../feed/brief';
import { requestLines } from '../presentation/wording';
import type { System } from '../system/system';
import { print } from './terminal';

export async function decide(system: System, target: string, answer: 'allow' | 'deny'): Promise<void> {
  // A prompt that came up after this command was started is not the one that its user meant.
  const askedAt = performance.timeOrigin;
  const decided = await askOnce(system, 'decide', { target, answer, askedAt });
  print(
    `${answer === 'allow' ? 'Allowed' : 'Not allowed'}:`,
    ...requestLines(decided).map((line) => `  ${line}`),
  );
}
