import { textOf, type UserRow } from './records';

export type UserRowKind = 'prompt' | 'results' | 'interruption' | 'local-command' | 'aside';

const LOCAL_COMMAND = /^<(command-name|local-command-std|bash-input|bash-std|user-memory-input)/;

/** Most rows in the user's name are not prompts. Only the newest versions say outright which are. */
export function kindOfUserRow(row: UserRow): UserRowKind {
  if (row.message.content.some((block) => block.type === 'tool_result')) return 'results';
  if (row.turnOrigin) return 'prompt';
  const text = textOf(row.message.content).trimStart();
  if (text.startsWith('[Request interrupted by user')) return 'interruption';
  if (LOCAL_COMMAND.test(text)) return 'local-command';
  if (row.isCompactSummary || (row.rowSource && row.rowSource !== 'recorded')) return 'aside';
  // A scheduled wake-up is the one hidden row that starts a turn.
  return row.isMeta && row.promptSource !== 'system' ? 'aside' : 'prompt';
}

/** What the user typed, or nothing when the CLI prompted itself. */
export function typedText(row: UserRow): string | undefined {
  const text = textOf(row.message.content)
    .replace(/<(ide_\w+|system-reminder)>[^]*?<\/\1>/g, '')
    .replace(/<\/?pasted_content[^>]*>/g, '')
    .trim();
  const command = /<command-name>([^<]*)<\/command-name>(?:\s*<command-args>([^<]*))?/.exec(text);
  if (command) return `${command[1] ?? ''} ${command[2] ?? ''}`;
  return row.isMeta || /^<(task-notification|bash-)/.test(text) ? undefined : text;
}

/** The background tasks that a notification reports as over. A monitor's events carry no status. */
export function endedTasks(text: string | undefined): string[] {
  if (!text?.includes('<task-notification>')) return [];
  const notifications = text.split('<task-notification>').filter((each) => each.includes('<status>'));
  return notifications.flatMap((each) => /<task-id>([\w-]+)</.exec(each)?.[1] ?? []);
}
