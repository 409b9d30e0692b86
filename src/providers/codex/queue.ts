import type { Channel } from '../../core/queue';
import type { Session } from '../../core/session';
import { SECOND } from '../../core/time-rules';
import type { System } from '../../system/system';
import { isAtLeast } from '../parsing';
import { codexProgram } from './program';

/** The first version known to have `codex queue`. */
const HAS_QUEUE = '0.177.0';

export async function codexChannel(
  { session, root, presence, details }: Session,
  { processes, run }: System,
): Promise<Channel | undefined> {
  if (!isAtLeast(details.version, HAS_QUEUE)) return undefined;
  const program = await codexProgram(processes, presence?.alive ? presence.pid : undefined);
  return {
    queues: true,
    async send(text) {
      const args = ['queue', `--thread=${session}`, `--message=${text}`];
      const { ok, stderr } = await run(program, args, { env: { CODEX_HOME: root }, timeoutMs: 15 * SECOND });
      return ok ? undefined : `"codex queue" failed: ${stderr}`;
    },
  };
}
