import * as z from 'zod';
import type { Ending, TurnChange } from '../../core/evidence';
import type { Decoded, Decoder } from '../jsonl/format';
import { asFields, clip, listOf, present, timeOf } from '../parsing';
import { progressOf } from '../progress';
import {
  change,
  COMPLETE,
  describeCall,
  isOver,
  isPrompt,
  message,
  textOf,
  TOOLS,
  type Message,
  type ToolCall,
} from './records';

const CANCELLED = /^(Request cancelled|User cancelled the request)/;
const STOPPED = /^Agent execution stopped/;
/** They are over in a moment. Any other call may simply take long. */
const QUICK = /^(read_file|read_many_files|list_directory|glob|grep_search|write_todos)$/;

const todos = z.object({ todos: listOf(z.object({ status: z.string(), description: z.string() })) });

type Timed = TurnChange & { at?: number };

function failureOf(text: string): Ending {
  const code = Number(/\\*"code\\*":\s*(\d{3})/.exec(text)?.[1]);
  const said = /"message":\s*"((?:[^"\\]|\\.)+)"/.exec(text)?.[1] ?? text;
  const isLimit = code === 429 || /quota|usage limit|RESOURCE_EXHAUSTED/i.test(text);
  // Google answers a bad key with 400.
  const isRefused = code === 401 || /API_KEY_INVALID|UNAUTHENTICATED/.test(text);
  return { outcome: isRefused ? 'auth' : isLimit ? 'limit' : 'error', message: clip.summary(said) };
}

const mayAsk = ({ name }: ToolCall): boolean => TOOLS.get(name) === 'run' || TOOLS.get(name) === 'edit';

/** Decodes a chat in file order. `$rewindTo` is passed over, as it erases how a turn ended. */
export class ChatDecoder implements Decoder {
  private turn?: string;
  /** The latest reply, which is written again as its calls go on. */
  private reply?: { id: string; calls: Map<string, boolean> };
  private stopped = false;

  constructor(private readonly isSubagent: boolean) {}

  decode(record: unknown, now: number): Decoded[] | undefined {
    if (!('type' in asFields(record))) {
      const summary = this.isSubagent ? undefined : change.safeParse(record).data?.$set.summary;
      return summary ? [{ type: 'details', details: { generatedTitle: clip.title(summary) } }] : [];
    }
    const given = message.safeParse(record).data;
    if (!given) return undefined;
    const at = timeOf(given.timestamp) ?? now;
    const changes = this.changesIn(given);
    if (changes.length === 0) return [];
    const turn = (this.turn ??= given.id);
    const { model, tokens: { input, output = 0 } = {} } = given;
    const details =
      model && !this.isSubagent ? present({ model, contextUsed: input && input + output }) : undefined;
    return [
      ...changes.map((each) => ({ at, ...each, turn })),
      ...(details ? [{ type: 'details', details } as const] : []),
    ];
  }

  private changesIn(given: Message): Timed[] {
    const text = textOf(given);
    if (isPrompt(given)) {
      if (given.id === this.turn) return [];
      [this.turn, this.stopped] = [given.id, false];
      return [{ type: 'began' }, { type: 'prompted', text }, { type: 'subagents-ended' }];
    }
    // The CLI also puts words in the model's mouth, as parts and with no model's name.
    if (given.type === 'gemini')
      return (given.model ?? given.toolCalls.length > 0) ? this.replied(given, text) : [];
    // A slash command's failure is recorded in the same way, and is no turn.
    if (!this.turn) return [];
    if (given.type === 'error') return this.stop(failureOf(text));
    if (given.type !== 'info') return [];
    if (CANCELLED.test(text)) return this.stop({ outcome: 'interrupted' });
    return STOPPED.test(text) ? this.stop({ outcome: 'finished' }) : [];
  }

  private stop(ending: Ending): Timed[] {
    this.stopped = true;
    return [{ type: 'ended', ...ending }, { type: 'subagents-ended' }];
  }

  private replied({ id, toolCalls }: Message, text: string): Timed[] {
    const changes: Timed[] = [];
    if (id !== this.reply?.id) {
      [this.reply, this.stopped] = [{ id, calls: new Map() }, false];
      const isLast = toolCalls.length === 0 && !this.isSubagent;
      changes.push({
        type: 'output',
        ...present({ text, closing: isLast && !text ? ('maybe' as const) : undefined }),
      });
      if (isLast && text) changes.push({ type: 'ended', outcome: 'finished', tentative: true });
    }
    const { calls } = this.reply;
    // A reply's calls get their results together, so one that is slow makes them all look held up.
    const isTelling = toolCalls.every((call) => mayAsk(call) || QUICK.test(call.name));
    for (const call of this.stopped ? [] : toolCalls) {
      const at = timeOf(call.timestamp);
      if (!calls.has(call.id)) {
        const doubt = present({ mayAsk: (isTelling && mayAsk(call)) || undefined });
        changes.push({
          type: 'called',
          call: { id: call.id, ...describeCall(call.name, call.args), ...doubt },
          ...present({ at }),
        });
      }
      if (isOver(call) && !calls.get(call.id))
        changes.push(...resultOf(call).map((each) => ({ ...each, ...present({ at }) })));
      calls.set(call.id, isOver(call));
    }
    return changes;
  }
}

function resultOf({ id, name, status, args }: ToolCall): TurnChange[] {
  const returned = { type: 'returned', call: id } as const;
  if (status !== 'success') return [returned];
  if (name === COMPLETE) return [returned, { type: 'ended', outcome: 'finished' }];
  const tasks =
    name === 'write_todos' && todos.safeParse(args).data?.todos.filter((task) => task.status !== 'cancelled');
  if (!tasks) return [returned];
  const progress = progressOf(tasks.map((task) => ({ status: task.status, activeForm: task.description })));
  return [returned, { type: 'planned', progress }];
}
