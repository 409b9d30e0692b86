import type { Readiness } from '../core/readiness';
import { withRequests } from '../feed/brief';
import { headline } from '../presentation/wording';
import { sleep } from '../system/clock';
import type { System } from '../system/system';
import { parseDuration } from './duration';
import { print, printJson } from './terminal';

const ASK_EVERY_MS = 250;

/** 1 is an error, as for every command. */
const OUTCOMES = {
  ready: { result: 'ready', code: 0 },
  'needs-you': { result: 'needs-you', code: 2 },
  stopped: { result: 'stopped', code: 3 },
  busy: { result: 'timed-out', code: 4 },
} as const satisfies Record<Readiness, unknown>;

/** It only looks, so that a script never uses up the user's alerts. */
export async function wait(
  system: System,
  target: string,
  { timeout, json }: { timeout?: string; json?: boolean },
): Promise<void> {
  const { clock } = system;
  const patience =
    timeout === undefined ? Infinity : parseDuration(/^[\d.]+$/.test(timeout) ? `${timeout}s` : timeout);
  const giveUpAt = clock.now() + patience;
  const view = await withRequests(system, async (request) => {
    let latest = await request('session', { target });
    while (latest.readiness === 'busy' && clock.now() < giveUpAt) {
      await sleep(clock, ASK_EVERY_MS);
      latest = await request('session', { target: latest.session });
    }
    return latest;
  });
  const { result, code } = OUTCOMES[view.readiness];
  process.exitCode = code;
  if (json) printJson({ version: 1, result, session: view });
  else print(`${result}: ${headline(view, clock.now())}`);
}
