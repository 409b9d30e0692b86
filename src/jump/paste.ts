import type { Channel } from '../core/queue';
import { SECOND } from '../core/time-rules';
import { sleep } from '../system/clock';
import { inspectProcess, type Tools } from './session-process';
import { findPane } from './terminals/tmux';

/** How long after a key press in the pane the user still counts as typing. tmux tells it to the second. */
const TYPING = 6 * SECOND;
/** An Enter that comes sooner is taken for part of the paste. */
const PASTE_SETTLES = 400;

const NO_PANE = { obstacle: 'It is not in a tmux pane.' };

/** Ctrl+Z leaves a shell in the pane, which would run the message. */
async function hasKeyboard(pid: number, { run }: Tools): Promise<boolean> {
  const { stdout } = await run('ps', ['-o', 'stat=', '-p', String(pid)]);
  return /^[^TtZ]\S*\+/.test(stdout.trim());
}

/** Only tmux can say whether the user is typing in a pane, and take a paste for one that is not in front. */
export async function openPane(pid: number, emptyPromptColumn: number, tools: Tools): Promise<Channel> {
  const target = await inspectProcess(pid, undefined, tools);
  const found = await findPane(target, tools);
  if (!found?.exact) return NO_PANE;
  const { pane, tmux } = found;
  const isTyping = async (): Promise<boolean> =>
    (await findPane(target, tools))?.clients.some(
      (client) => client.pane === pane && tools.clock.now() - client.inputAt < TYPING,
    ) ?? true;

  if (!(await hasKeyboard(pid, tools)))
    return { obstacle: 'It is not in the foreground of its pane.', passing: true };
  // The cursor's place gives a draft away, and no text is read.
  const { stdout } = await tmux(['display', '-p', '-t', pane, '#{pane_in_mode} #{cursor_x}']);
  if (stdout.trim() !== `0 ${emptyPromptColumn}` || (await isTyping()))
    return {
      obstacle: 'You are typing or scrolling in its pane, or have left a draft there.',
      passing: true,
    };

  const buffer = ['-b', `turnlight-${pid}`];
  const paste = (input: string, ...flags: string[]): ReturnType<typeof tmux> =>
    tmux(['load-buffer', ...buffer, '-', ';', 'paste-buffer', ...flags, '-d', ...buffer, '-t', pane], input);
  return {
    async send(text, stillAtPrompt) {
      const pasted = await paste(text, '-p');
      if (!pasted.ok) return `tmux said: ${pasted.stderr}`;
      await sleep(tools.clock, PASTE_SETTLES);
      // By now an Enter could answer a prompt, or send the user's own words along.
      if ((await isTyping()) || !(await hasKeyboard(pid, tools)) || !stillAtPrompt())
        return 'Something else happened in its pane, so the message was pasted and not sent.';
      // Not `send-keys`, which would reach every pane that is synchronised with this one.
      const entered = await paste('\r');
      return entered.ok ? undefined : `tmux said: ${entered.stderr}`;
    },
  };
}
