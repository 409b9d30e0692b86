import { mainThread, turnOf, type Session } from './session';
import { oneLine } from './text';

export const QUEUE_LIMITS = { messages: 50, characters: 20_000 } as const;

export interface Message {
  id: string;
  text: string;
  /** Noted before it leaves, so that nothing can send it twice. */
  sent?: { at: number; afterTurn: string | null };
  /** Why it has not gone, or why we cannot say that it arrived. */
  problem?: string;
}

export interface Queue {
  messages: Message[];
  /** Automatic delivery is on for this process. One that reopens the session gets nothing unasked. */
  automaticFor?: number;
}

export const EMPTY_QUEUE: Queue = { messages: [] };

/** A way into a session. `send` resolves with what went wrong, if anything did. */
export type Channel =
  | { send(text: string, stillAtPrompt: () => boolean): Promise<string | undefined> }
  /** `passing`: it is worth trying again in a moment. */
  | { obstacle: string; passing?: boolean };

export function isAutomatic(queue: Queue, { presence }: Session): boolean {
  return presence?.alive === true && presence.pid === queue.automaticFor;
}

/** The message that goes by itself after this turn. One that was not confirmed holds up the rest. */
export function nextToSend(queue: Queue, session: Session): Message | undefined {
  const free = !queue.messages.some(({ sent }) => sent);
  return free && isAutomatic(queue, session) ? queue.messages[0] : undefined;
}

export function isOnItsWay({ sent, problem }: Message): boolean {
  return sent !== undefined && problem === undefined;
}

/** A message is about to start the next turn, so this one's finish needs nobody. */
export function carriesOn(queue: Queue | undefined, session: Session): boolean {
  const message = queue && (queue.messages.find(({ sent }) => sent) ?? nextToSend(queue, session));
  return message !== undefined && message.problem === undefined;
}

/** A new turn has begun, and with these words: the user may have typed a prompt of their own. */
export function hasArrived({ sent, text }: Message, session: Session): boolean {
  const start = (words: string): string => oneLine(words.trim(), 80).replace(/\s|…$/g, '');
  const { prompt = '', attendedAt } = mainThread(session).log;
  // The CLI's own commands, such as /compact, leave a record and begin no turn.
  if (sent && /^[/!]/.test(text) && attendedAt >= sent.at) return true;
  return sent !== undefined && sent.afterTurn !== turnOf(session) && start(prompt) === start(text);
}

/** An escape character could end a bracketed paste early, and turn the rest into keys. */
export function checkedText(given: string): string {
  const text = given.replace(/\r\n?/g, '\n').trim();
  if (text === '') throw new Error('the message is empty');
  if (/(?![\n\t])\p{Cc}/u.test(text)) throw new Error('the message holds a control character');
  if (text.length > QUEUE_LIMITS.characters)
    throw new Error(`the message is longer than ${QUEUE_LIMITS.characters} characters`);
  return text;
}
