import { within, type Clock } from './clock';
import type { Environment } from './places';

const PATIENCE_MS = 3000;

const askLoginShell = async (): Promise<Environment> => (await import('shell-env')).shellEnv();

/**
 * An app that Finder or a desktop starts has none of what the user's shell sets up. This adds the shell's PATH, and
 * those of `names` that are not set. It waits only so long; a slow shell's answer still counts when it comes.
 */
export async function adoptLoginShell(
  env: NodeJS.ProcessEnv,
  names: readonly string[],
  clock: Clock,
  ask: () => Promise<Environment> = askLoginShell,
): Promise<void> {
  // A terminal has passed them on already. A desktop's session may have inherited one of those two names.
  if (env.TERM && !['linux', 'dumb'].includes(env.TERM)) return;
  const adopted = ask().then((shell) => {
    env.PATH = [...new Set([shell.PATH, env.PATH].flatMap((list) => list?.split(':') ?? []))]
      .filter(Boolean)
      .join(':');
    for (const name of names) if (!env[name] && shell[name]) env[name] = shell[name];
  });
  await within(clock, PATIENCE_MS, adopted).catch(() => undefined);
}
