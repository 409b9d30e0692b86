import fs from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { startWatch, statusOf, turnlight } from '../support/command';
import { ClaudeSample, CodexSample, testHome } from '../support/home';
import { behaviourOf, payloadOf, runApprovalHook } from '../support/requests';
import { accessFaults, button, openWith, textsOf } from './app';
import { sh } from './desktop';
import { openXterm } from './terminals';

test('approvals are turned on in the settings, and a row then shows the request and decides it', async () => {
  const {
    page,
    home,
    made: session,
  } = await openWith((into) => new ClaudeSample(into, { cwd: path.join(into, 'shop') }).prompt('Go'));
  await button(page, 'Settings').click();
  await page.getByLabel('Answer permission requests here').click();
  await button(page, 'Make these changes').click();
  await page.getByText('approvals are on').waitFor();
  await button(page, 'Back').click();
  await expect.poll(async () => (await statusOf(home)).approvals).toBe(true);

  const edit = { file_path: path.join(session.cwd, 'a.js'), old_string: '<b>\nold', new_string: 'new' };
  const ask = () =>
    runApprovalHook(
      home,
      payloadOf(session.call('Edit', edit).status('waiting', 'permission'), 'Edit', edit),
    );
  const hook = ask();
  new CodexSample(home).prompt('Go').escalate('make');
  await page.getByText('only be answered in its terminal').waitFor();
  await button(page, 'Allow').and(page.locator(':enabled')).waitFor();
  expect(await textsOf(page, '.request pre')).toEqual([
    `file path ${edit.file_path}`,
    '- <b>\n- old',
    '+ new',
  ]);
  expect(await accessFaults(page)).toEqual([]);
  await button(page, 'Do not allow').click();
  expect(behaviourOf(await hook)).toBe('deny');

  session.result();
  await page.getByLabel('Details of Go').first().click();
  await page.getByText('Not allowed: Edit').waitFor();
  await page.getByLabel('Allow reads and edits').click();
  expect(await accessFaults(page)).toEqual([]);
  expect(behaviourOf(await ask())).toBe('allow');
});

test('the Queue tab stages, edits, reorders and removes; with no safe way in, it offers copy and jump', async () => {
  const { page, app, made: session } = await openWith((home) => new ClaudeSample(home).prompt('Go'));
  await page.getByLabel('Details of Go').click();
  await page.getByRole('tab', { name: 'Queue' }).click();
  for (const text of ['One', 'Two', 'Three']) {
    await page.getByLabel('A message for later').fill(text);
    await button(page, 'Add to the queue').click();
    await page.locator('.staged').getByText(text).waitFor();
  }
  await button(page, 'Remove').first().click();
  await page.getByRole('tab', { name: 'Queue (2)' }).waitFor();
  await button(page, 'Move down').first().click();
  await expect.poll(() => textsOf(page, '.staged .said')).toEqual(['Three', 'Two']);
  await button(page, 'Edit').first().click();
  await page.getByLabel('The message').fill('<i>Four</i>');
  await button(page, 'Save').click();
  await expect.poll(() => textsOf(page, '.staged .said')).toEqual(['<i>Four</i>', 'Two']);

  await page.getByLabel('Send automatically').click();
  session.finish();
  await page.getByText('no other safe way in').waitFor();
  expect(await accessFaults(page)).toEqual([]);
  await button(page, 'Copy and jump').click();
  await expect.poll(() => app.evaluate(({ clipboard }) => clipboard.readText())).toBe('<i>Four</i>');
});

/** Stands in for a CLI in tmux: it asks for bracketed pastes, shows a prompt, echoes, and notes every byte. */
async function promptInTmux() {
  const home = testHome();
  const socket = path.join(home, 'tmux');
  const tmux = (...args) => sh('tmux', '-f', '/dev/null', '-S', socket, ...args);
  fs.writeFileSync(
    path.join(home, 'cli'),
    `echo $$ > pid; stty -icanon -icrnl; printf '\\033[?2004h\\033[2J\\033[H> '; exec cat > typed`,
  );
  tmux('new', '-d', '-c', home, 'bash --norc', ';', 'send-keys', 'sh cli', 'Enter');
  onTestFinished(() => void tmux('kill-server'));
  const read = (name) => fs.readFileSync(path.join(home, name), 'utf8');
  await expect.poll(() => read('typed')).toBe('');
  const session = new ClaudeSample(home, { pid: Number(read('pid')) }).prompt('Go');
  const watch = startWatch(home);
  await expect.poll(() => watch.stateOf(session)).toBe('working');
  await turnlight(home, ['queue', session.id, 'One; $(id)\nTwo']);
  const problem = () => watch.lines.findLast(({ queue }) => queue).queue.problem;
  return { home, socket, tmux, session, problem, typed: () => read('typed') };
}

const PASTED = '\u001b[200~One; $(id)\rTwo\u001b[201~\r';

test('a message reaches its own tmux pane as a bracketed paste, though another is in front', async () => {
  const { tmux, session, typed } = await promptInTmux();
  tmux('split-window', 'sleep 300', ';', 'set', '-w', 'synchronize-panes', 'on');
  session.finish();
  await expect.poll(typed).toBe(PASTED);
  expect(tmux('capture-pane', '-p')).toBe('');
});

test.each([
  ['a draft is left there', ['d'], /draft/],
  ['the CLI is suspended, and a shell has the pane', ['C-z'], /foreground/],
])('nothing is pasted while %s', async (_name, keys, cause) => {
  const { tmux, session, typed, problem } = await promptInTmux();
  tmux('send-keys', ...keys);
  session.finish();
  await expect.poll(problem).toMatch(cause);
  expect(typed() + tmux('capture-pane', '-p')).not.toContain('One');
});

test('a message waits until the user has stopped typing', async () => {
  const { home, socket, session, typed, problem } = await promptInTmux();
  await openXterm(home, 'attached', ['tmux', '-S', socket, 'attach']);
  session.finish();
  // Keys that move no cursor, so that only tmux's note of the last key press can tell.
  await expect
    .poll(() => (sh('xdotool', 'key', 'ctrl+b', 'r'), problem()), { interval: 500 })
    .toMatch(/typing/);
  expect(typed()).toBe('');
  await expect.poll(typed).toBe(PASTED);
});
