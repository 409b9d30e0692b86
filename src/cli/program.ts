import { Command } from 'commander';
import { version } from '../../package.json';
import type { System } from '../system/system';
import { acknowledge } from './acknowledge';
import { start } from './start';
import { status } from './status';
import { watch } from './watch';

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

  // Set last, as commands inherit it when they are added.
  return program.allowExcessArguments().action(() => {
    const [unknown] = program.args;
    if (unknown !== undefined)
      throw new Error(`there is no command ${JSON.stringify(unknown)}; see "turnlight --help"`);
    return start(system);
  });
}
