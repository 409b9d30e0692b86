import type { Socket } from 'node:net';
import { parseJson } from '../../providers/parsing';

export function send(socket: Socket, message: object): void {
  if (socket.writable) socket.write(`${JSON.stringify(message)}\n`);
}

/** One JSON message a line. A peer whose line outgrows `limit` is cut off. */
export function receive(socket: Socket, limit: number, listener: (message: unknown) => void): void {
  let pieces: string[] = [];
  let length = 0;
  socket.setEncoding('utf8').on('data', (chunk: string) => {
    const lines = chunk.split('\n');
    const rest = lines.pop() ?? '';
    for (const line of lines) {
      const text = pieces.join('') + line;
      [pieces, length] = [[], 0];
      listener(parseJson(text));
    }
    pieces.push(rest);
    if ((length += rest.length) > limit) socket.destroy();
  });
}
