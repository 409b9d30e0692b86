/** The one vocabulary that the tray, panel, notifications and terminal share. */
export const STATES = {
  working: { words: 'Working', phase: 'working' },
  'waiting-answer': { words: 'Waiting for your answer', phase: 'awaiting' },
  'waiting-permission': { words: 'Waiting for your permission', phase: 'awaiting' },
  'maybe-permission': { words: 'May be waiting for your permission', phase: 'awaiting' },
  finished: { words: 'Finished, not seen yet', phase: 'ready' },
  limited: { words: 'Reached the usage limit', phase: 'blocked' },
  stopped: { words: 'Stopped midway', phase: 'blocked' },
  'signed-out': { words: 'Needs you to sign in', phase: 'blocked' },
  idle: { words: 'Idle', phase: 'idle' },
  archived: { words: 'Archived', phase: 'idle' },
} as const;

export type State = keyof typeof STATES;
export type Phase = (typeof STATES)[State]['phase'];
export type Reason = 'exited' | 'error' | 'silent' | 'limit-reset' | 'inferred';

export const STATE_NAMES: readonly State[] = Object.keys(STATES) as State[];

export function isWait(state: State): boolean {
  return STATES[state].phase === 'awaiting';
}

export function isHandoff(state: State): boolean {
  return isWait(state) || state === 'finished';
}

export function wordsFor(session: { state: State; reason: Reason | null; background?: number }): string {
  const { state, reason, background } = session;
  if (state === 'finished' && reason === 'inferred') return 'May be finished';
  if (state === 'finished' && background) return `Finished, ${background} still running`;
  return STATES[state].words;
}

export function isActive(state: State): boolean {
  return state === 'working' || isWait(state);
}
