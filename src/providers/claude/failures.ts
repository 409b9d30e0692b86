import type { Ending, Outcome } from '../../core/evidence';
import { clip } from '../parsing';
import { resetTimeIn } from '../reset-time';
import { textOf, type AssistantRow } from './records';

function outcomeOf(error: string | undefined, text: string): Outcome {
  if (error === 'rate_limit') return 'limit';
  if (error === 'authentication_failed') return 'auth';
  if (error && error !== 'unknown') return 'error';
  // Older versions give only the words.
  if (/limit reached|hit your .*limit|API Error: .*\b429\b/i.test(text)) return 'limit';
  return /\/login|invalid api key|API Error: 401/i.test(text) ? 'auth' : 'error';
}

export function failureOf(row: AssistantRow, at: number): Ending {
  const text = textOf(row.message.content);
  const outcome = outcomeOf(row.error, text);
  const exact = row.quotaLimits?.resetsAt;
  const resetsAt = outcome === 'limit' ? (exact ? exact * 1000 : resetTimeIn(text, at)) : undefined;
  return { outcome, resetsAt, message: clip.summary(text) };
}
