import * as z from 'zod';
import type { Call } from '../../core/evidence';
import { clip, maybe, maybeText, present } from '../parsing';

const toolInput = z
  .object({
    command: maybeText,
    file_path: maybeText,
    notebook_path: maybeText,
    url: maybeText,
    query: maybeText,
    pattern: maybeText,
    plan: maybeText,
    questions: maybe(z.array(z.object({ question: maybeText }))),
  })
  .catch({});

const QUESTIONS = new Set(['AskUserQuestion', 'ExitPlanMode']);
const DELEGATIONS = new Set(['Agent', 'Task', 'TaskOutput']);

const ACTIONS = new Map<string, Call['action']>([
  ['Read', 'read'],
  ['Edit', 'edit'],
  ['MultiEdit', 'edit'],
  ['Write', 'edit'],
  ['NotebookEdit', 'edit'],
  ['Grep', 'search'],
  ['Glob', 'search'],
  ['WebSearch', 'search'],
  ['WebFetch', 'fetch'],
]);

export function describeCall(tool: string, rawInput: unknown): Omit<Call, 'id'> {
  const input = toolInput.parse(rawInput);
  const subject =
    input.command ?? input.file_path ?? input.notebook_path ?? input.url ?? input.query ?? input.pattern;
  const summary = input.questions?.[0]?.question ?? input.plan ?? subject ?? tool;
  return {
    tool: clip.title(tool),
    summary: DELEGATIONS.has(tool) ? '' : input.command ? clip.script(summary) : clip.summary(summary),
    ...present({
      action: input.command ? 'run' : subject ? ACTIONS.get(tool) : undefined,
      command: input.command && clip.command(input.command),
      question: QUESTIONS.has(tool) || undefined,
    }),
  };
}
