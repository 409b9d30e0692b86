import { expect, test } from 'vitest';
import { lastSentences } from '../../src/presentation/activity';

test.each([
  ['## Done\n\n**All** tests *pass* in `npm test`.', 'Done All tests pass in npm test.'],
  ['See [the **docs**](https://example.org/docs).', 'See the docs.'],
  ['- [x] One\n  - Two\n\n> Three', 'One Two Three'],
  ['Summary\n=======\nIt works.', 'Summary It works.'],
  ['Summary\r\n---  \r\nIt works.', 'Summary It works.'],
  ['Note:\n   > Run it *twice*.', 'Note: Run it twice.'],
  ['<details>\n**As written**\n</details>', '<details> **As written** </details>'],
  ['| File | Lines |\n|---|---|\n| a.ts | 3 |', 'File · Lines a.ts · 3'],
  ['Run:\n```sh\nls **/*.ts\n```', 'Run: ls **/*.ts'],
  ['2 * 3 < 7 && snake_case_name is <b>', '2 * 3 < 7 && snake_case_name is <b>'],
])("a row's gist of %j has no Markdown marks", (answer, gist) => {
  expect(lastSentences(answer)).toBe(gist);
});
