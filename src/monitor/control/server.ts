import type { Server, Socket } from 'node:net';
import * as z from 'zod';
import { messageOf } from '../../core/text';
import { checked, COMMANDS, type Request } from '../../protocol/commands';
import type { Monitor } from '../monitor';
import { receive, send } from './wire';

const envelope = z.object({
  id: z.number(),
  key: z.string(),
  name: z.string(),
  args: z.unknown().optional(),
});
const LONGEST_REQUEST = 1024 * 1024;
/** A client that has stopped reading is dropped, and catches up when it connects again. */
const MOST_UNSENT = 16 * 1024 * 1024;

export interface Served {
  monitor: Monitor;
  request: Request;
}

/** Answers clients once the monitor has loaded. Returns the function that stops. */
export function serve(server: Server, key: string, ready: Promise<Served>): () => void {
  const sockets = new Set<Socket>();

  async function answer(socket: Socket, { id, name, args }: z.infer<typeof envelope>): Promise<void> {
    try {
      const { monitor, request } = await ready;
      if (name === 'subscribe') {
        const unsubscribe = monitor.subscribe((event) => {
          if (socket.destroyed || socket.writableLength > MOST_UNSENT) socket.destroy();
          else send(socket, { event });
        });
        socket.on('close', unsubscribe);
        return send(socket, { id, result: monitor.board.snapshot() });
      }
      const command = checked(COMMANDS, name, args);
      send(socket, { id, result: await request(command.name, command.args) });
    } catch (error) {
      send(socket, { id, error: messageOf(error) });
    }
  }

  server.on('connection', (socket) => {
    sockets.add(socket);
    socket.on('close', () => sockets.delete(socket));
    receive(socket, LONGEST_REQUEST, (message) => {
      const request = envelope.safeParse(message).data;
      if (request?.key === key) void answer(socket, request);
      else socket.destroy();
    });
  });

  return () => {
    server.close();
    for (const socket of sockets) socket.destroySoon();
  };
}
