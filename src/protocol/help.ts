import type { Source } from '../core/rules';
import type { Reason } from '../core/states';
import type { SessionView } from './snapshot';

export const SOURCES: Record<Source, string> = {
  transcript: 'the transcript',
  'state-file': "the CLI's state file",
  daemon: "the CLI's daemon",
  hook: 'a hook',
  process: 'the process table',
  clock: 'a time rule',
  user: 'you',
};

const BY_REASON: Record<Reason, string> = {
  inferred: 'The model has gone quiet after an answer, but nothing marks the end: check its terminal.',
  exited: 'Its process ended in the middle of a turn: resume the session in a terminal and ask it to go on.',
  error: 'The turn ended with an error: read it in the terminal, then send your prompt again.',
  silent: 'Nothing has been written for a long time: look at its terminal, and press Esc there if it hangs.',
  'limit-reset': 'The usage limit has reset: ask the session to go on, in its terminal.',
};

/** For an uncertain or blocked state: what it means, what to do and where. */
export function helpFor({ state, reason }: Pick<SessionView, 'state' | 'reason'>): string | undefined {
  if (reason) return BY_REASON[reason];
  if (state === 'maybe-permission')
    return 'A call has no result, which may be a prompt or a slow tool: check its terminal, or install hooks to be sure.';
  if (state === 'limited')
    return 'The provider accepts no more requests for now: wait for the reset, then go on in its terminal.';
  return state === 'signed-out'
    ? 'The provider refused your credentials: sign in again in its terminal, then repeat your prompt.'
    : undefined;
}
