import type { Desktop } from '../host';
import type { Site } from '../site';

/** The outermost bundle of the outermost ancestor: helpers, Python and the desktop app's CLI are bundles too. */
function appOf({ lineage }: Site): string | undefined {
  return lineage
    .flatMap(({ path, command }) => /^(\/.+?\.app)\//.exec(path || (command ?? ''))?.[1] ?? [])
    .at(-1);
}

/** Without Accessibility rights, only whole apps can be raised or told apart. */
export const macos: Desktop = {
  async raise(site, { run }) {
    const [app, bundle] = [appOf(site), site.env.__CFBundleIdentifier];
    const args = app ? ['-a', app] : bundle && ['-b', bundle];
    return { reached: args && (await run('/usr/bin/open', args)).ok ? 'app' : 'nothing' };
  },

  async front(site, { run }) {
    const front = (await run('/usr/bin/lsappinfo', ['front'])).stdout.trim();
    const { stdout } = await run('/usr/bin/lsappinfo', ['info', front]);
    const name = appOf(site) ?? site.env.__CFBundleIdentifier;
    return name && stdout.includes(`="${name}"`) ? 'app' : 'elsewhere';
  },

  async idleMs({ run }) {
    const nanoseconds = /"HIDIdleTime" = (\d+)/.exec(
      (await run('/usr/sbin/ioreg', ['-c', 'IOHIDSystem', '-d', '4'])).stdout,
    )?.[1];
    return nanoseconds ? Number(nanoseconds) / 1e6 : undefined;
  },
};
