import { withRequests } from '../feed/brief';
import { machineWords } from '../presentation/wording';
import type { Arguments } from '../protocol/commands';
import { steps, type ItemOf, type SteppedName } from '../protocol/steps';
import type { System } from '../system/system';
import { warn } from './terminal';

const CLEAR_LINE = '\r\u001b[K';

/** Shows how far it is, where a person watches. Ctrl+C cancels it, as nothing then asks for the next step. */
export function withProgress<Name extends SteppedName>(
  system: System,
  name: Name,
  args: Arguments<Name>,
  found?: (item: ItemOf<Name>) => void,
): Promise<ItemOf<Name>[]> {
  const show = (text: string): unknown => process.stderr.isTTY && process.stderr.write(CLEAR_LINE + text);
  // The log needs the states of the recent sessions, to tell how long they have waited.
  const scope = name === 'log' ? 'recent' : 'index';
  return withRequests(
    system,
    async (request) => {
      const all: ItemOf<Name>[] = [];
      for await (const { items, progress } of steps(request, name, args)) {
        show('');
        for (const item of items) found?.(item);
        all.push(...items);
        if (progress < 1) show(`Reading… ${Math.floor(100 * progress)}% (Ctrl+C cancels)`);
      }
      for (const each of 'target' in args && args.target ? [] : (await request('machines', {})).machines)
        if (each.state !== 'connected') warn(`${machineWords(each)} Its sessions are left out.`);
      return all;
    },
    { scope },
  ).finally(() => show(''));
}

export function parseCount(given: string | undefined): number | undefined {
  if (given !== undefined && !/^\s*0*[1-9]\d{0,8}\s*$/.test(given))
    throw new Error(`${JSON.stringify(given)} is not a count; try 20`);
  return given === undefined ? undefined : Number(given);
}
