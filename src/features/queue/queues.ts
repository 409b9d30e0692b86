import { consentFor, EMPTY_QUEUE, isAutomatic, isOnItsWay, type Message, type Queue } from '../../core/queue';
import type { Uses } from '../../monitor/feature';
import type { Arguments } from '../../protocol/commands';
import type { QueueView } from '../../protocol/reports';
import { randomId } from '../../system/random-id';

const QUEUE_LIMITS = { messages: 50, characters: 20_000 } as const;

/** An escape character could end a bracketed paste early, and turn the rest into keys. */
function checkedText(given: string): string {
  const text = given.replace(/\r\n?/g, '\n').trim();
  if (text === '') throw new Error('the message is empty');
  if (/(?![\n\t])\p{Cc}/u.test(text)) throw new Error('the message holds a control character');
  if (text.length > QUEUE_LIMITS.characters)
    throw new Error(`the message is longer than ${QUEUE_LIMITS.characters} characters`);
  return text;
}

/** Each session's staged messages. They are kept with its other marks. */
export class Queues {
  constructor(private readonly ports: Uses<'mode' | 'world' | 'views' | 'commit'>) {}

  of(key: string): Queue {
    return this.ports.world().memory.marks[key]?.queue ?? EMPTY_QUEUE;
  }

  view(target: string): QueueView {
    const { key, tracked } = this.ports.views.find(target);
    const queue = this.of(key);
    const attended = this.ports.mode === 'watch';
    return { messages: queue.messages, automatic: isAutomatic(queue, tracked.session), attended };
  }

  change(key: string, change: Partial<Queue>): void {
    this.ports.commit([{ type: 'mark', key, marks: { queue: { ...this.of(key), ...change } } }]);
  }

  changeMessage(key: string, id: string, change: Partial<Message>): void {
    const messages = this.of(key).messages.map((each) => (each.id === id ? { ...each, ...change } : each));
    this.change(key, { messages });
  }

  remove(key: string, id: string): void {
    this.change(key, { messages: this.of(key).messages.filter((each) => each.id !== id) });
  }

  unsent(key: string, id: string): Message {
    const message = this.of(key).messages.find((each) => each.id === id);
    if (!message || message.sent) throw new Error('that message has been sent already');
    return message;
  }

  edit({ target, add, replace, move, remove, clear, automatic }: Arguments<'changeQueue'>): QueueView {
    const { key, tracked } = this.ports.views.find(target);
    // One that is on its way stays, as it is what keeps a second from following it into the same turn.
    const leaving = this.of(key).messages.filter(isOnItsWay);
    if (leaving.some(({ id }) => id === remove)) throw new Error('that message is on its way');
    if (clear) this.change(key, { messages: leaving });
    if (add !== undefined) this.add(key, checkedText(add));
    if (replace)
      this.changeMessage(key, this.unsent(key, replace.id).id, { text: checkedText(replace.text) });
    if (remove) this.remove(key, remove);
    if (move) {
      const message = this.unsent(key, move.id);
      const others = this.of(key).messages.filter((each) => each !== message);
      this.change(key, { messages: others.toSpliced(move.to, 0, message) });
    }
    if (automatic !== undefined)
      this.change(key, { automaticFor: automatic ? consentFor(tracked.session) : undefined });
    return this.view(key);
  }

  private add(key: string, text: string): void {
    const { messages } = this.of(key);
    if (messages.length >= QUEUE_LIMITS.messages)
      throw new Error(`the queue is full, at ${messages.length} messages`);
    this.change(key, { messages: [...messages, { id: randomId(4), text }] });
  }
}
