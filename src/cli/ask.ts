import { createInterface } from 'node:readline';

/** `undefined` if the input ends first. */
export async function ask(question: string): Promise<string | undefined> {
  process.stdout.write(question);
  for await (const line of createInterface({ input: process.stdin })) return line.trim();
  process.stdout.write('\n');
  return undefined;
}

export async function confirm(question: string): Promise<boolean> {
  return /^y(es)?$/i.test((await ask(`${question} [y/N] `)) ?? '');
}
