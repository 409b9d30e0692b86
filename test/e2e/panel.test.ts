import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { crowd } from '../../scripts/samples/crowd.js';
import { nextSteps, workday } from '../../scripts/samples/workday.js';
import { statusOf } from '../support/command';
import { ClaudeSample, testHome } from '../support/home';
import { accessFaults, button, launch, openWith, textsOf } from './app';
import { clickLogo, sh, trayColours } from './desktop';
import { frontTitle, openXterm, standIn } from './terminals';

const HANDOFFS = [
  'Ship the checkout redesign',
  'Add rate limits to the public API',
  'Fix rounding in the tax total',
];

test('handoffs are on top, waits first, each with what it wants; Snooze and Acknowledge all work', async () => {
  const { page, home } = await openWith(workday);
  expect(await textsOf(page, '.handoffs .title')).toEqual(HANDOFFS);
  expect(await textsOf(page, '.handoffs .wants')).toEqual([
    './scripts/deploy.sh --env staging',
    'Should the limit apply per API key or per account?',
    expect.stringMatching(/^Each line was rounded/),
  ]);
  expect(await textsOf(page, '.handoffs .time')).toEqual(['4 min', '1 min', '9 min']);
  await button(page, 'Snooze').first().click();
  await button(page, 'Snoozed for 15 min').waitFor();
  await button(page, 'Acknowledge all').click();
  await expect.poll(trayColours).toEqual(['green']);
  expect((await statusOf(home)).reminders).toEqual([]);
});

test('a card holds a repository and its worktrees, in sections, with usage below', async () => {
  const { page, made } = await openWith((home) => {
    const cwd = path.join(home, 'elsewhere');
    fs.mkdirSync(cwd);
    fs.writeFileSync(path.join(cwd, '.git'), `gitdir: ${home}/src/shop/.git/worktrees/x\n`);
    const now = () => Date.now() - 2 * 86_400_000;
    new ClaudeSample(home, { cwd, now, pid: null }).prompt('In a worktree').finish();
    return workday(home);
  });
  expect(await textsOf(page, '.project h2')).toEqual(['shop', 'api', 'docs']);
  const shop = page.locator('.project').first();
  expect(await textsOf(shop, 'h3')).toEqual(['Working', 'Waiting for you', 'Inactive']);
  expect(await shop.getByRole('img', { name: 'Idle: 1' }).count()).toBe(1);
  expect(await textsOf(page, '.facts')).toEqual(
    expect.arrayContaining(['Working · 2 subagents · Claude Code · main', 'Quiet for 2 min · running Bash']),
  );
  await expect.poll(() => page.locator('.usage').textContent()).toMatch(/Codex.*k tokens today5-hour 41%/);

  made.links.archive();
  made.guide.prompt('More').fail('rate_limit', 'Limit', Date.now() + 3_630_000);
  await page.getByText('resets in 1 h').waitFor();
  await button(page, '1 archived').click();
  expect(await textsOf(page, '.archived .title')).toEqual(['Check for broken links']);
});

test('a sheet counts as seen, and its name, pin, mute and archive outlast a restart', async () => {
  const { page, app, home, made } = await openWith(workday);
  const before = fs.readFileSync(made.tax.file);
  await page.getByLabel(`Details of ${HANDOFFS[2]}`).first().click();
  await page.getByText('The turn ended and counts as seen.').waitFor();
  expect(await textsOf(page, '.said')).toEqual([
    expect.stringMatching(/^Totals are off/),
    expect.stringMatching(/^Each line was rounded/),
  ]);
  expect(await textsOf(page, 'dt')).toEqual(expect.arrayContaining(['Tokens today', 'Lines skipped']));
  expect(await page.locator('.strip > *').count()).toBe(2);
  await page.getByLabel('Name').fill('Cents');
  await page.keyboard.press('Enter');
  for (const name of ['Pin', 'Mute']) await button(page, name).click();
  await button(page, 'Back').click();
  await page.getByLabel('Details of Rewrite the quick start').click();
  await button(page, 'Archive').click();
  await button(page, 'Unarchive').waitFor();
  await app.close();

  const again = await (await launch(home)).openPanel();
  const pinned = again.locator('div:has(> h3:text-is("Pinned"))');
  expect(await textsOf(pinned, '.title')).toEqual(['Cents']);
  expect(await pinned.getByRole('img', { name: 'Muted' }).count()).toBe(1);
  expect(await button(again, '1 archived').count()).toBe(1);
  expect(fs.readFileSync(made.tax.file)).toEqual(before);
});

test('the keyboard filters, moves, acknowledges, opens the sheet, jumps and closes', async () => {
  const home = testHome();
  const agent = standIn(home, 'agent');
  await openXterm(home, 'agent', [agent.script]);
  await openXterm(home, 'other');
  workday(home);
  new ClaudeSample(home, { pid: await agent.pid() }).prompt('Zebra crossing');
  const { openPanel, isPanelVisible } = await launch(home);
  const page = await openPanel();
  const keys = (...names) => sh('xdotool', 'key', '--delay', 120, ...names);

  keys('Down', 'Down', 'ctrl+Return');
  await expect.poll(() => textsOf(page, '.handoffs .title')).toEqual([HANDOFFS[0], HANDOFFS[2]]);
  keys('Right');
  await expect.poll(() => textsOf(page, 'h1')).toEqual([HANDOFFS[2]]);
  keys('Escape', 'z', 'e', 'b');
  await expect.poll(() => textsOf(page, '.row .title')).toEqual(['Zebra crossing']);
  keys('Return');
  await expect.poll(frontTitle).toBe('agent');
  expect(await isPanelVisible()).toBe(false);

  // A click right after the panel has lost focus is taken for the one that closed it.
  sh('xdotool', 'sleep', 0.5);
  await openPanel();
  await page.getByText('Last jump: Reached the window in xterm.').waitFor();
  keys('Escape');
  await expect.poll(isPanelVisible).toBe(false);
});

test('a jump that reaches nothing keeps the reminder and offers the command', async () => {
  const { page, app, made, home } = await openWith(workday);
  await button(page, 'Jump').nth(1).click();
  await page.getByRole('dialog').getByText('Reached nothing').waitFor();
  expect(await accessFaults(page)).toEqual([]);
  await button(page, 'Copy command').click();
  await expect
    .poll(() => app.evaluate(({ clipboard }) => clipboard.readText()))
    .toContain(`resume ${made.limits.id}`);
  expect((await statusOf(home)).reminders).toHaveLength(3);
});

test('rows do not move under the pointer', async () => {
  const { page, made } = await openWith(workday);
  const places = () =>
    page.locator('.row').evaluateAll((rows) => rows.slice(0, 5).map((row) => row.offsetTop));
  await button(page, 'Acknowledge').nth(1).hover();
  const before = await places();
  made.deploy.result();
  made.audit.askPermission('rm -r build');
  await page.getByText('New', { exact: true }).waitFor();
  expect([await places(), await textsOf(page, '.handoffs .title')]).toEqual([before, HANDOFFS]);
  await page.getByLabel('Filter sessions').hover();
  await expect.poll(() => textsOf(page, '.handoffs .title')).toContain('Audit the auth middleware');
});

test('markup and control characters are text, and long titles of any script fit', async () => {
  const markup = '<img src=x onerror=alert(1)> **b** &amp; <style>*{display:none}</style>';
  const { page } = await openWith((home) => {
    crowd(home, 200);
    new ClaudeSample(home, { title: `${markup}\u202e\u0007` })
      .prompt(markup)
      .finish(`\u001b[31m${markup}\u0000`);
  });
  expect(await textsOf(page, '.handoffs :is(.title, .wants)')).toEqual([
    expect.anything(),
    expect.anything(),
    markup,
    markup,
  ]);
  const overflowing = await page
    .locator('.row-head, .project-head, main')
    .evaluateAll((all) => all.filter((each) => each.scrollWidth > each.clientWidth).length);
  expect(overflowing).toBe(0);
  await page.getByLabel(`Details of ${markup}`).first().click();
  await expect.poll(() => textsOf(page, '.said')).toEqual([markup, markup]);
  expect(await page.locator('body :is(img, style)').count()).toBe(0);
});

test('no screen has an axe violation in either theme, and reduced motion stills the arc', async () => {
  const { page, made } = await openWith(workday);
  const animations = () => page.evaluate(() => document.getAnimations().length);
  expect(await animations()).toBeGreaterThan(0);
  await page.emulateMedia({ reducedMotion: 'reduce' });
  expect(await animations()).toBe(0);
  expect(await accessFaults(page)).toEqual([]);

  for (const step of nextSteps(made).slice(0, 8)) step();
  await page.getByText('May be waiting').first().waitFor();
  expect(await accessFaults(page)).toEqual([]);
  await page.getByLabel('Details of Speed up product search').first().click();
  await page.getByText('check its terminal').waitFor();
  expect(await accessFaults(page)).toEqual([]);
  await button(page, 'Back').click();
  await button(page, 'Settings').click();
  await button(page, 'Install hooks…').click();
  await page.locator('.diff').first().waitFor();
  expect(await accessFaults(page)).toEqual([]);
});

test('the panel opens below the tray, closes on blur, and is empty while hidden', async () => {
  const { page, app, home, made, isPanelVisible } = await openWith(workday);
  const bounds = await app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].getBounds());
  expect([bounds.x + bounds.width > 1400, bounds.y < 60]).toEqual([true, true]);
  await openXterm(home, 'other');
  await expect.poll(isPanelVisible).toBe(false);
  made.upgrade.fail('other', 'Cut.');
  made.limits.result();
  await expect.poll(trayColours).toContain('red');
  expect(await page.evaluate(() => [document.body.children.length, document.getAnimations().length])).toEqual(
    [0, 0],
  );
});

test('after a renderer crash the tray goes on, and the next click has a panel', async () => {
  const { app, made } = await openWith(workday);
  const windows = () =>
    app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows().map((each) => each.id));
  const [crashed] = await windows();
  process.kill(
    await app.evaluate(({ webContents }) => webContents.getAllWebContents()[0].getOSProcessId()),
    'SIGKILL',
  );
  await expect.poll(windows).not.toContain(crashed);
  made.limits.result();
  await expect.poll(trayColours).toEqual(['amber', 'green']);
  clickLogo();
  await expect
    .poll(() => textsOf(app.windows().at(-1), '.handoffs .title'))
    .toEqual([HANDOFFS[0], HANDOFFS[2]]);
});
