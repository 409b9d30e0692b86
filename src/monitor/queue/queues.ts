import { randomBytes } from 'node:crypto';
import {
  checkedText,
  EMPTY_QUEUE,
  isAutomatic,
  isOnItsWay,
  QUEUE_LIMITS,
  type Message,
  type Queue,
} from '../../core/queue';
import type { Arguments } from '../../protocol/commands';
import type { QueueView } from '../../protocol/reports';
import type { Monitor } from '../monitor';
import { find } from '../targets';

/** Each session's staged messages. They are kept with its other marks. */
export class Queues {
  constructor(private readonly monitor: Monitor) {}

  of(key: string): Queue {
    return this.monitor.world.memory.marks[key]?.queue ?? EMPTY_QUEUE;
  }

  view(target: string): QueueView {
    const { key, tracked } = find(this.monitor, target);
    const queue = this.of(key);
    const attended = this.monitor.options.mode === 'watch';
    return { messages: queue.messages, automatic: isAutomatic(queue, tracked.session), attended };
  }

  change(key: string, change: Partial<Queue>): void {
    this.monitor.commit([{ type: 'mark', key, marks: { queue: { ...this.of(key), ...change } } }]);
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
    const { key, tracked } = find(this.monitor, target);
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
    const { presence } = tracked.session;
    if (automatic !== undefined)
      this.change(key, { automaticFor: automatic && presence?.alive ? presence.pid : undefined });
    return this.view(key);
  }

  private add(key: string, text: string): void {
    const { messages } = this.of(key);
    if (messages.length >= QUEUE_LIMITS.messages)
      throw new Error(`the queue is full, at ${messages.length} messages`);
    this.change(key, { messages: [...messages, { id: randomBytes(4).toString('hex'), text }] });
  }
}
