import type { Details, TurnChange } from '../../core/evidence';
import type { Decoded, Decoder } from '../jsonl/format';
import { clip, present, timeOf, typeOf } from '../parsing';
import { describeCall } from './calls';
import { detailsOfEntrypoint } from './details';
import { failureOf } from './failures';
import { endedTasks, kindOfUserRow, typedText } from './prompts';
import {
  assistantRow,
  bookkeepingRow,
  systemRow,
  textOf,
  userRow,
  type AssistantRow,
  type Row,
  type UserRow,
} from './records';

/** The turn of records whose prompt lies before the part that was read, or is not written yet. */
const UNNAMED_TURN = 'earlier';

/** Only prompts name their turn. Every other record belongs to the prompt before it in the file. */
export class TranscriptDecoder implements Decoder {
  private turn = UNNAMED_TURN;
  private activeAt = 0;
  private details = '';

  constructor(private readonly subagent: boolean) {}

  decode(record: unknown, now: number): Decoded[] | undefined {
    const type = typeOf(record);
    switch (type) {
      case 'user':
        return this.row(userRow.safeParse(record).data, now, (row, at) => this.user(row, at));
      case 'assistant':
        return this.row(assistantRow.safeParse(record).data, now, (row, at) => this.assistant(row, at));
      case 'system':
        return this.row(systemRow.safeParse(record).data, now, (row, at) => this.system(row.subtype, at));
      case 'call-started':
      case 'declined-call':
      case 'queue-operation':
      case 'ai-title':
      case 'custom-title':
        return this.bookkeeping(record, now);
      default:
        return [];
    }
  }

  private row<T extends Row>(
    row: T | undefined,
    now: number,
    read: (row: T, at: number) => Decoded[],
  ): Decoded[] | undefined {
    if (!row) return undefined;
    // Old versions keep a subagent's rows in the main file.
    if (row.isSidechain && !this.subagent) return [];
    return [...this.newDetails(row), ...read(row, timeOf(row.timestamp) ?? now)];
  }

  private newDetails({ cwd, gitBranch, version, entrypoint }: Row): Decoded[] {
    const joined = [cwd, gitBranch, version, entrypoint].join();
    if (this.subagent || joined === this.details) return [];
    this.details = joined;
    const branch = gitBranch && gitBranch !== 'HEAD' ? clip.title(gitBranch) : undefined;
    return [
      { type: 'details', details: present({ cwd, branch, version, ...detailsOfEntrypoint(entrypoint) }) },
    ];
  }

  private events(at: number, changes: TurnChange[]): Decoded[] {
    return changes.map((change) => ({ ...change, turn: this.turn, at }));
  }

  private activity(at: number, changes: TurnChange[]): Decoded[] {
    this.activeAt = at;
    return this.events(at, changes);
  }

  private user(row: UserRow, at: number): Decoded[] {
    switch (kindOfUserRow(row)) {
      case 'prompt':
        return this.prompt(row, at);
      case 'results':
        return this.results(row, at);
      case 'interruption':
        return this.activity(at, [{ type: 'ended', outcome: 'interrupted' }]);
      case 'local-command':
        return this.events(at, [{ type: 'attended' }]);
      case 'aside':
        return [];
    }
  }

  private prompt(row: UserRow, at: number): Decoded[] {
    const text = typedText(row);
    const prompted: TurnChange[] = text ? [{ type: 'prompted', text: clip.prompt(text) }] : [];
    // A session's first prompt can be written after its own answer.
    if (row.parentUuid === null && this.turn === UNNAMED_TURN && at <= this.activeAt)
      return this.events(at, prompted);

    const tasks = endedTasks(textOf(row.message.content)).map(
      (task) => ({ type: 'task-ended', task }) as const,
    );
    // A subagent's prompts all carry its parent's id. Before 2.1.294 two prompts could share one too.
    const ownId = row.promptId === this.turn || this.subagent ? undefined : row.promptId;
    this.turn = row.turnPromptId ?? ownId ?? row.uuid ?? String(at);
    const copied =
      row.turnPromptId !== undefined && row.promptId !== undefined && row.turnPromptId !== row.promptId;
    return this.activity(at, [...tasks, { type: 'began', copied }, ...prompted]);
  }

  private results(row: UserRow, at: number): Decoded[] {
    // Made up when a killed session is reopened.
    if (row.toolDenialKind === 'interrupted') return [];
    const changes: TurnChange[] = [];
    if (this.turn === UNNAMED_TURN && row.promptId) {
      this.turn = row.promptId;
      changes.push({ type: 'began' });
    }
    for (const { tool_use_id: call } of row.message.content)
      if (call) changes.push({ type: 'returned', call });

    const {
      backgroundTaskId,
      agentId,
      status,
      task_id: stoppedTask,
      shell_id: killedShell,
    } = row.toolUseResult ?? {};
    if (backgroundTaskId) changes.push({ type: 'detached', task: backgroundTaskId, kind: 'command' });
    const launched = status === 'async_launched';
    if (agentId && launched) changes.push({ type: 'detached', task: agentId, kind: 'subagent' });
    const over = launched ? undefined : (agentId ?? stoppedTask ?? killedShell);
    if (over) changes.push({ type: 'task-ended', task: over });
    return this.activity(at, changes);
  }

  private assistant(row: AssistantRow, at: number): Decoded[] {
    if (row.isApiErrorMessage) return this.activity(at, [{ type: 'ended', ...failureOf(row, at) }]);
    const { content, model, stop_reason: stop } = row.message;
    if (model === '<synthetic>') return [];

    const text = textOf(content);
    // Older versions leave the stop reason null, on a last answer and on "Now let me…" alike.
    const closing = stop ? !['tool_use', 'pause_turn', 'max_tokens'].includes(stop) : text !== '';
    const changes: TurnChange[] = [{ type: 'output', text: text ? clip.answer(text) : undefined, closing }];
    for (const { type, id, name, input } of content) {
      if (type === 'tool_use' && id && name)
        changes.push({ type: 'called', call: { id, ...describeCall(name, input) } });
    }
    // A subagent's log has no end marker of its own.
    if (this.subagent && stop === 'end_turn') changes.push({ type: 'ended', outcome: 'finished' });
    return this.activity(at, changes);
  }

  private system(subtype: string | undefined, at: number): Decoded[] {
    if (subtype === 'local_command') return this.events(at, [{ type: 'attended' }]);
    if (subtype === 'api_error') return this.activity(at, [{ type: 'retried' }]);
    // Dated by the answer, so that the finish is the same one that an idle status may have proved first.
    if (subtype === 'turn_duration')
      return this.events(this.activeAt || at, [{ type: 'ended', outcome: 'finished' }]);
    return [];
  }

  private bookkeeping(record: unknown, now: number): Decoded[] {
    const { timestamp, toolUseId, call, content, aiTitle, customTitle } = bookkeepingRow.parse(record);
    const at = timeOf(timestamp) ?? (this.activeAt || now);
    const titles: Details = present({
      generatedTitle: aiTitle && clip.title(aiTitle),
      givenTitle: customTitle && clip.title(customTitle),
    });
    if (aiTitle || customTitle) return this.subagent ? [] : [{ type: 'details', details: titles }];
    const decided = toolUseId ?? call?.id;
    if (decided) return this.events(at, [{ type: 'call-started', call: decided }]);
    return this.events(
      at,
      endedTasks(content).map((task) => ({ type: 'task-ended', task })),
    );
  }
}
