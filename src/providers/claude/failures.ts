import type { Ending, Outcome } from '../../core/evidence';
import { clip } from '../parsing';
import { resetTimeIn } from '../reset-time';
import { textOf, type AssistantRow } from './records';

/** Every other kind is an error: neither time nor a sign-in lifts a bill, a hold on the account or a bad request. */
const CREDENTIALS = ['authentication_failed', 'oauth_org_not_allowed', 'cloud_credential_error'];

function outcomeOf(error: string | undefined, text: string): Outcome {
  if (text.includes('not your usage limit')) return 'error';
  if (error === 'rate_limit') return 'limit';
  if (error && error !== 'unknown') return CREDENTIALS.includes(error) ? 'auth' : 'error';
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
