import { diffJson, type Change } from 'diff';
import { parseJsonObject } from '../../system/json-file';

/** The lines that go and come, marked with - and +. */
export function markedLines(changes: readonly Change[]): string[] {
  return changes
    .filter(({ added, removed }) => added || removed)
    .flatMap(({ added, value }) =>
      value
        .split('\n')
        .filter(Boolean)
        .map((line) => `${added ? '+' : '-'} ${line}`),
    );
}

/** Compared as values, so that none of the user's own lines, which may hold keys, is shown. */
export function changedSettings(before: string, after: string): string[] {
  return markedLines(diffJson(parseJsonObject(before), parseJsonObject(after)));
}
