import { Command } from 'commander';
import { version } from '../../package.json';
import type { System } from '../system/system';
import { acknowledge } from './acknowledge';
import { start } from './start';
import { status } from './status';
import { watch } from './watch';
import { doctor } from './doctor';
import { changeHooks, hooksStatus } from './hooks';
import { usage } from './usage';
import { why } from './why';
import { jump, next } from './jump';
import { mute, pause, snooze } from './manners';

export function buildProgram(system: System): Command {
  const program = new Command('turnlight')
    .description('Which Claude Code or Codex session needs you now? With no command, starts the tray app.')
    .version(version)
    .showSuggestionAfterError(false)
    .configureOutput({ outputError: (text, write) => write(text.replace(/^error:/, 'turnlight:')) })
    .helpCommand(true)
    .addHelpText('after', '\nA unique prefix of a session or reminder id will do.');

  program
    .command('status')
    .description('list the sessions and what each needs')
    .option('--json', 'print one JSON object')
    .option('--line', 'print one short line, for a status bar or a prompt')
    .option('--all', 'include every session on disk, however old')
    .action((options: Parameters<typeof status>[1]) => status(system, options));

  program
    .command('watch')
    .description('follow the sessions live')
    .option('--json', 'print one JSON line per session, then one per change and per alert')
    .action((options: Parameters<typeof watch>[1]) => watch(system, options));

  program
    .command('ack')
    .description('acknowledge a reminder')
    .argument('[id]', 'a session or a reminder')
    .option('--all', 'acknowledge every reminder')
    .action((id: string | undefined, options: { all?: boolean }) => acknowledge(system, id, options));

  const jumping = (command: Command): Command =>
    command
      .option('--pick <pid>', 'choose one of several terminals', Number)
      .option('--resume', 'if no terminal has it open, open it in a new one')
      .option('--json', 'print what was reached as JSON');
  jumping(
    program.command('jump').description("go to a session's pane, and acknowledge it").argument('<session>'),
  ).action((id: string, options: Parameters<typeof jump>[2]) => jump(system, id, options));
  jumping(program.command('next').description('go to the session that needs you most')).action(
    (options: Parameters<typeof next>[1]) => next(system, options),
  );

  program
    .command('snooze')
    .description("hold a session's notifications, then remind again")
    .argument('<session>')
    .argument('[time]', 'such as 90s, 15m or 2h; or off', '15m')
    .action((id: string, time: string) => snooze(system, id, time));

  for (const name of ['mute', 'unmute']) {
    program
      .command(name)
      .description(`${name} a session's notifications`)
      .argument('<session>')
      .option('--project', 'for its whole project')
      .action((id: string, options: Parameters<typeof mute>[3]) =>
        mute(system, id, name === 'mute', options),
      );
  }

  program
    .command('pause')
    .description('hold all notifications, then give one summary')
    .argument('[time]', 'such as 30m or 2h; or off', '1h')
    .action((time: string) => pause(system, time));

  program
    .command('why')
    .description("explain a session's state, and show its timeline")
    .argument('<session>')
    .option('--json', 'print one JSON object')
    .option('--all', 'look among every session on disk')
    .action((id: string, options: Parameters<typeof why>[2]) => why(system, id, options));

  program
    .command('usage')
    .description("show today's tokens and the limit windows")
    .option('--json', 'print one JSON object')
    .action((options: Parameters<typeof usage>[1]) => usage(system, options));

  const hooks = program.command('hooks').description('manage the optional hooks, which add certainty');
  for (const action of ['install', 'uninstall'] as const) {
    hooks
      .command(action)
      .description(`${action} the hooks, for both CLIs and every root`)
      .option('-y, --yes', 'skip the preview and the question')
      .action((options: Parameters<typeof changeHooks>[2]) => changeHooks(system, action, options));
  }
  hooks
    .command('status')
    .description('say whether they are installed, and when they were last heard from')
    .option('--json', 'print one JSON object')
    .action((options: Parameters<typeof hooksStatus>[1]) => hooksStatus(system, options));

  program
    .command('doctor')
    .description('check the set-up; exits with 1 on a fault')
    .option('--json', 'print one JSON object')
    .option('--export [file]', 'write a bug report with no prompts, titles or paths')
    .action((options: Parameters<typeof doctor>[1]) => doctor(system, options));

  // Set last, as commands inherit it when they are added.
  return program.allowExcessArguments().action(() => {
    const [unknown] = program.args;
    if (unknown !== undefined)
      throw new Error(`there is no command ${JSON.stringify(unknown)}; see "turnlight --help"`);
    return start(system);
  });
}
