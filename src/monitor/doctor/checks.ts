import fs from 'node:fs';
import type { Finding } from '../../core/finding';
import { HOUR } from '../../core/time-rules';
import { duration, plural } from '../../presentation/quantities';
import type { HookStatus } from '../../protocol/reports';
import { codeOf } from '../../system/files';
import { shortenHome } from '../../system/places';
import type { Parts } from '../handlers';
import type { Ledger } from '../ledger';
import { MOST_LOGS_HELD } from '../logs/root-logs';
import type { Monitor } from '../monitor';
import type { Root } from '../root';
import { DAMAGED_PREFIX } from '../store';
import { statusHealth } from './status-health';

type Result = Omit<Finding, 'area'>;

const ok = (finding: string, detail?: string): Result => ({ level: 'ok', finding, detail });
const note = (finding: string, advice?: string, detail?: string): Result => ({
  level: 'note',
  finding,
  advice,
  detail,
});
const fault = (finding: string, advice: string, detail?: string): Result => ({
  level: 'fault',
  finding,
  advice,
  detail,
});

function checkRoot(
  { system, settings }: Monitor,
  { provider, folder, logs, fault: liveFault }: Root,
): Result {
  const shown = shortenHome(folder, system.places.home);
  const causes = [
    ...logs.tree.faults.values(),
    ...logs.index.faults.values(),
    ...(liveFault ? [liveFault] : []),
  ];
  if (causes.length > 0) {
    const finding = `${provider.name}: ${plural(causes.length, 'file or folder', 'files or folders')} cannot be read.`;
    return fault(
      finding,
      'Check the permissions, or remove what does not belong there.',
      causes.slice(0, 3).join('; '),
    );
  }
  if (!system.files.stat(folder)) {
    const chosen = system.places.env[provider.rootVariable] ?? settings.current.extraRoots[provider.id]?.[0];
    const advice = `If its sessions are elsewhere, set ${provider.rootVariable} or "extraRoots" in the settings.`;
    return note(`${provider.name}: ${chosen ? 'a chosen' : 'the usual'} folder is not there.`, advice, shown);
  }
  const { all, followed } = logs.index;
  const finding = `${provider.name}: ${plural(all.size, 'log')}, ${followed.size} of them recent.`;
  return followed.size < MOST_LOGS_HELD
    ? ok(finding, shown)
    : note(finding, `Only the newest ${MOST_LOGS_HELD} are held.`, shown);
}

function checkWatchers(monitor: Monitor): Result {
  if (monitor.options.mode !== 'watch') {
    return note('No monitor is running, so nothing alerts.', 'Start the app, or "turnlight watch".');
  }
  const hints = monitor.roots.all().flatMap((root) => root.hints ?? []);
  const cause = hints.find((each) => each.fault)?.fault;
  if (!cause)
    return ok(
      `Watching ${plural(
        hints.reduce((sum, each) => sum + each.watched.size, 0),
        'folder',
      )}, and polling sizes.`,
    );
  const advice = /ENOSPC|EMFILE/.test(cause)
    ? "The system's watch limit is reached. On Linux raise fs.inotify.max_user_watches and max_user_instances, then restart Turnlight."
    : 'Network and WSL folders give no change events. For a local one, restart Turnlight.';
  return fault(
    'A folder cannot be watched, so its changes are found by polling, a little later.',
    advice,
    cause,
  );
}

async function checkProcesses({ system: { processes } }: Monitor): Promise<Result> {
  const table = await processes.list();
  if (table) return ok(`The process table can be read (${plural(table.length, 'process', 'processes')}).`);
  const advice =
    'A killed Codex session shows late, by the time rules. On macOS and Linux, check that "ps" runs.';
  return fault('The process table cannot be read.', advice, processes.fault());
}

function checkHooks({ name, file, state, problem, heardAt, trustStep }: HookStatus, now: number): Result[] {
  const again = 'Run "turnlight hooks install" again, or "turnlight hooks uninstall".';
  switch (state) {
    case 'no-root':
      return [];
    case 'unreadable':
      return [
        note(
          `${name}: its settings do not parse, so its hooks are unknown.`,
          'Mend the file.',
          `${file}: ${problem ?? ''}`,
        ),
      ];
    case 'outdated':
      return [fault(`${name}: the hooks lead to a script that is not this Turnlight's.`, again, file)];
    case 'not-installed':
      if (heardAt === null) return [ok(`${name}: none installed, and none needed.`)];
      return [
        note(
          `${name}: the hooks once ran and are gone. Another tool may have rewritten the file.`,
          again,
          file,
        ),
      ];
    case 'installed':
      if (heardAt !== null) return [ok(`${name}: installed, and heard from ${duration(now - heardAt)} ago.`)];
      return [
        note(`${name}: installed, but not heard from yet.`, trustStep ?? 'They run with the next prompt.'),
      ];
  }
}

function whyUnwritable(folder: string): string | undefined {
  try {
    fs.accessSync(folder, fs.constants.W_OK);
    return fs.statfsSync(folder).bavail === 0 ? 'the disk is full' : undefined;
  } catch (error) {
    return codeOf(error) === 'ENOENT' ? undefined : codeOf(error);
  }
}

function checkStore({ store, system, lastError }: Monitor, ledger: Ledger): Result[] {
  const { data, home } = system.places;
  const advice = 'Free some disk space, and check that the data folder is yours to write.';
  const cause = store.fault ?? whyUnwritable(data);
  const damaged = system.files.list(data)?.filter(({ name }) => name.startsWith(DAMAGED_PREFIX)) ?? [];
  const { written, dropped, rotated } = ledger.statistics;
  const results = [
    cause
      ? fault('Acknowledgements are not being kept.', advice, `${store.file}: ${cause}`)
      : ok('The store is in order.', shortenHome(data, home)),
    ledger.fault
      ? fault('The ledger cannot be written.', advice, ledger.fault)
      : ok(`Ledger: ${written} written, ${dropped} dropped, ${rotated} rotated.`),
  ];
  if (damaged.length > 0) {
    results.push(
      note(
        'A damaged store was set aside, with its acknowledgements and pins.',
        'Delete it once you have no use for it.',
        damaged.at(-1)?.name,
      ),
    );
  }
  if (lastError && system.clock.now() - lastError.at < HOUR) {
    results.push(
      note(
        'The monitor recovered from an error within the last hour.',
        'Please report it if it comes back.',
        lastError.message,
      ),
    );
  }
  return results;
}

function checkSettings(
  { settings: { problems, file } }: Monitor,
  commandFault: string | undefined,
): Result[] {
  const results = problems.map((problem) =>
    fault('A setting is being ignored.', 'Correct or remove it.', `${file}: ${problem}`),
  );
  if (commandFault)
    results.push(
      fault('The alert command failed the last time.', 'Try "alertCommand" in a terminal.', commandFault),
    );
  return results.length > 0 ? results : [ok('The settings are in order.')];
}

export async function examine(
  { monitor, ledger, alertCommand }: Parts,
  hooks: HookStatus[],
): Promise<Finding[]> {
  const roots = monitor.roots.all();
  const now = monitor.system.clock.now();
  const under = (area: Finding['area'], results: Result[]): Finding[] =>
    results.map((result) => ({ area, ...result }));
  const live = roots
    .flatMap((root) => root.live.health())
    .map(({ ok: fine, ...rest }): Finding => ({ ...rest, level: fine ? 'ok' : 'fault' }));
  return [
    ...under(
      'roots',
      roots.map((root) => checkRoot(monitor, root)),
    ),
    ...under('watchers', [checkWatchers(monitor)]),
    ...under('processes', [await checkProcesses(monitor)]),
    ...live.filter(({ area }) => area === 'daemon'),
    ...under(
      'hooks',
      hooks.flatMap((status) => checkHooks(status, now)),
    ),
    ...under('store', checkStore(monitor, ledger)),
    ...under('settings', checkSettings(monitor, alertCommand.fault)),
    ...live.filter(({ area }) => area !== 'daemon'),
    ...roots.flatMap((root) => statusHealth(monitor, root)),
  ];
}
