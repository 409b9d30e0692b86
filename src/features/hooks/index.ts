import { found, type Finding } from '../../core/finding';
import { lastActivity } from '../../core/session';
import type { FeatureWith, Uses } from '../../monitor/feature';
import { duration } from '../../presentation/quantities';
import type { HookStatus } from '../../protocol/reports';
import { updateApprovalScripts } from './approval-script';
import { noteRoot } from './hooked-roots';
import { HookInstaller } from './installer';
import { Spool } from './spool';

function checkHooks(
  { name, file, state, problem, heardAt, trustStep, blocked, unwelcome }: HookStatus,
  now: number,
): Finding[] {
  const again = 'Run "turnlight hooks install" again, or "turnlight hooks uninstall".';
  switch (state) {
    case 'no-root':
      return [];
    case 'unreadable':
      return [
        found(
          'hooks',
          'note',
          `${name}: its settings do not parse, so its hooks are unknown.`,
          'Mend the file.',
          `${file}: ${problem ?? ''}`,
        ),
      ];
    case 'outdated':
      return [
        found(
          'hooks',
          'fault',
          `${name}: the hooks lead to a script that is not this Turnlight's.`,
          again,
          file,
        ),
      ];
    case 'not-installed':
      if (heardAt === null) return [found('hooks', 'ok', `${name}: none installed, and none needed.`)];
      return [
        found(
          'hooks',
          'note',
          `${name}: the hooks once ran and are gone. Another tool may have rewritten the file.`,
          again,
          file,
        ),
      ];
    case 'installed':
      if (unwelcome)
        return [
          found(
            'hooks',
            'note',
            `${name}: ${unwelcome}.`,
            'Run "turnlight hooks install" again, which takes them out.',
            file,
          ),
        ];
      if (blocked)
        return [
          found(
            'hooks',
            'fault',
            `${name}: installed, but a setting keeps them from running.`,
            'Change it, or run "turnlight hooks uninstall".',
            blocked,
          ),
        ];
      if (heardAt !== null)
        return [found('hooks', 'ok', `${name}: installed, and heard from ${duration(now - heardAt)} ago.`)];
      return [
        found(
          'hooks',
          'note',
          `${name}: installed, but not heard from yet.`,
          trustStep ?? 'They run with the next prompt.',
        ),
      ];
  }
}

/** Hears the installed hooks. Installing them is `HookInstaller`'s job. */
export function hooksFeature(
  ports: Uses<'system' | 'mode' | 'isActive' | 'world' | 'roots' | 'errors'>,
): FeatureWith<'versions'> {
  const { system, world } = ports;
  const spool = new Spool(ports);
  return {
    load() {
      spool.load();
      if (ports.mode === 'watch') updateApprovalScripts(system);
    },
    loaded() {
      // Older versions installed hooks without a note.
      if (ports.mode === 'watch') for (const root of ports.roots.all()) noteRoot(system, root);
    },
    poll: () => spool.poll(),
    close: () => spool.close(),
    findings: () =>
      new HookInstaller(system).status().flatMap((status) => checkHooks(status, system.clock.now())),
    commands: {
      versions() {
        const sessions = [...world().sessions.values()].map(({ session }) => session);
        sessions.sort((a, b) => lastActivity(a) - lastActivity(b));
        return Object.fromEntries(
          sessions.flatMap(({ root, details: { version } }) => (version ? [[root, version]] : [])),
        );
      },
    },
  };
}
