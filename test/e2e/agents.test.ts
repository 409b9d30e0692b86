import { expect, test } from 'vitest';
import { threeAgents } from '../support/more-agents';
import { accessFaults, openWith, textsOf } from './app';
import { trayColours } from './desktop';

test('three more agents share one logo, and a finish in a database alerts', async () => {
  const { page, made } = await openWith(threeAgents);
  await expect.poll(trayColours).toEqual(['green']);
  for (const title of ['Write the changelog', 'Split the cart module', 'Translate the docs'])
    await page.getByText(title).waitFor();
  expect((await textsOf(page, 'body')).join()).not.toMatch(/Claude Code|Codex/);

  made.opencode.answer('It is three files now.');
  await page.getByText('It is three files now.').waitFor();
  await expect.poll(trayColours).toEqual(['amber']);
  expect(await accessFaults(page)).toEqual([]);
});
