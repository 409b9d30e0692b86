import * as z from 'zod';
import { wholeFile, type Deed, type RunStatus } from '../../core/digest';
import { changeTo, hunksIn, pullRequestIn } from '../deeds';
import { asFields, asText, listOf, maybeText } from '../parsing';
import { TOOLS, type Part } from './rows';

type State = NonNullable<Part['state']>;

const patchedFiles = listOf(
  z.object({ filePath: z.string(), movePath: maybeText, patch: maybeText, diff: maybeText }),
);

function statusOf({ status, error = '', metadata }: State): RunStatus {
  if (status === 'error')
    return /rejected permission|specified a rule/.test(error)
      ? 'declined'
      : /abort/i.test(error)
        ? 'unknown'
        : 'failed';
  if (status !== 'completed' || typeof metadata?.exit !== 'number') return 'unknown';
  return metadata.exit === 0 ? 'passed' : 'failed';
}

function changesIn({ input, metadata = {} }: State): Deed[] {
  const files = patchedFiles.parse(metadata.files);
  if (files.length > 0)
    return files.flatMap(({ filePath, movePath = filePath, diff = '', patch = diff }) =>
      changeTo(movePath, hunksIn(patch)),
    );
  const { filePath, content } = asFields(input);
  const diff = asText(metadata.diff);
  return changeTo(
    asText(metadata.filepath ?? filePath),
    diff ? hunksIn(diff) : wholeFile('+', asText(content) ?? ''),
  );
}

export function deedsOf({ id, tool = '', state }: Part): Deed[] {
  const [kind, input] = [TOOLS.get(tool), asFields(state?.input)];
  if (!state) return [];
  if (kind === 'edit') return state.status === 'completed' ? changesIn(state) : [];
  if (kind === 'delegate')
    return [
      {
        type: 'delegated',
        id,
        name: asText(input.description) ?? 'A subagent',
        log: asText(state.metadata?.sessionId),
      },
    ];
  const command = kind === 'run' && asText(input.command);
  if (!command) return [];
  return [
    { type: 'ran', id, command },
    { type: 'ran-out', id, status: statusOf(state) },
    ...pullRequestIn(command, state.output),
  ];
}
