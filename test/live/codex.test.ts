import { beforeAll, expect, test } from 'vitest';
import { button, launch } from '../e2e/app';
import { notificationCount, trayColours } from '../e2e/desktop';
import { frontTitle } from '../e2e/terminals';
import { startWatch, turnlight } from '../support/command';
import { crowdedDesk, HOME, press, say, see, session, shownPane } from './terminal';

beforeAll(() => see(/ · [0-9a-f]{8}-/));

test('an approval turns the logo amber and notifies once; the panel acknowledges, and a jump finds the pane', async () => {
  await crowdedDesk();
  const { openPanel } = await launch(HOME);
  await say('Deploy it');
  await expect.poll(trayColours).toEqual(['amber']);
  await expect.poll(notificationCount).toBe(1);
  const page = await openPanel();
  await button(page, 'Acknowledge').click();
  await expect.poll(() => [trayColours(), notificationCount()]).toEqual([['grey'], 0]);

  const { stdout } = await turnlight(HOME, ['jump', (await session()).session], {
    DISPLAY: process.env.DISPLAY,
  });
  expect([stdout, frontTitle(), shownPane()]).toEqual(['Reached the pane in tmux in xterm.\n', 'work', '%0']);
  press('Escape');
  await expect.poll(async () => (await session()).state).toBe('idle');
});

test('a queued message starts the next turn through `codex queue`, and only the last finish alerts', async () => {
  const watch = startWatch(HOME);
  const { session: id } = await session();
  await say('Explain the cart');
  await turnlight(HOME, ['queue', id, 'Add a discount']);
  await see(/counts items[^]*Discount added/);
  expect((await turnlight(HOME, ['wait', id, '--timeout', '30'])).code).toBe(0);
  expect([(await session()).queue.messages, watch.alerts()]).toEqual([0, ['finished']]);
});
