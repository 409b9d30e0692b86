import { setTimeout as sleep } from 'node:timers/promises';
import { beforeAll, expect, test } from 'vitest';
import { launch } from '../e2e/app';
import { notificationCount, sh, trayColours } from '../e2e/desktop';
import { bringToFront, frontTitle } from '../e2e/terminals';
import { statusOf } from '../support/command';
import { crowdedDesk, HOME, press, say, see, session, shownPane } from './terminal';

beforeAll(() => see(/for shortcuts|⏸/));

test('a click on the notification goes to the pane; in front, the same wait alerts only on leaving', async () => {
  await crowdedDesk();
  await launch(HOME);
  await say('Deploy A');
  await expect.poll(trayColours).toEqual(['amber']);
  await expect.poll(notificationCount).toBe(1);
  sh('dunstctl', 'action', 0);
  await expect.poll(() => [frontTitle(), shownPane()]).toEqual(['work', '%0']);
  await expect.poll(trayColours).toEqual(['grey']);
  expect([notificationCount(), (await statusOf(HOME)).reminders]).toEqual([0, []]);

  sh('xdotool', 'key', 'Return');
  await expect.poll(async () => (await session()).state).toBe('idle');
  await say('Deploy B');
  await see(/Do you want to proceed/);
  await sleep(4000);
  expect([trayColours(), notificationCount()]).toEqual([['amber'], 0]);
  await bringToFront('other');
  await expect.poll(notificationCount).toBe(1);
  press('Escape');
  await expect.poll(notificationCount).toBe(0);
});
