export const SOURCES = ['transcript', 'state-file', 'daemon', 'hook', 'process', 'clock', 'user'] as const;
export type Source = (typeof SOURCES)[number];

/** Every way in which a state can be decided. The ledger stores these names. */
export const RULES = [
  'no-turn',
  'turn-open',
  'cli-busy',
  'subagents-run',
  'cli-waiting',
  'cli-dialog',
  'hook-waiting',
  'question-open',
  'plan-proposed',
  'escalation-open',
  'call-quiet',
  'end-marker',
  'idle-after-answer',
  'idle-without-answer',
  'stop-hook',
  'stop-reason',
  'suspended',
  'exit-after-answer',
  'quiet-after-answer',
  'interrupted',
  'limit-reached',
  'limit-reset',
  'sign-in-refused',
  'failed',
  'process-ended',
  'reply-overdue',
  'call-abandoned',
  'allowed',
  'denied',
  'allowed-by-mode',
  'seen',
  'archived',
] as const;
export type Rule = (typeof RULES)[number];
