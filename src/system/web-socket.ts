import net from 'node:net';

export interface MessageChannel {
  send(text: string): void;
  close(): void;
}

interface ChannelListener {
  opened(): void;
  received(text: string): void;
  closed(cause: string): void;
}

/** Opens a WebSocket on a socket file. It never touches the network. */
export type Dial = (socketPath: string, listener: ChannelListener) => MessageChannel;

const LARGEST_MESSAGE = 8 * 1024 * 1024;

export const dialSocketFile: Dial = (socketPath, listener) => {
  let cause = 'the connection was closed';
  const ready = import('ws').then(({ WebSocket }) =>
    new WebSocket('ws://localhost/', {
      createConnection: () => net.connect({ path: socketPath }),
      perMessageDeflate: false,
      maxPayload: LARGEST_MESSAGE,
      handshakeTimeout: 5000,
    })
      .on('open', () => listener.opened())
      .on('message', (data) => listener.received((data as Buffer).toString()))
      .on('error', (error) => (cause = error.message))
      .on('close', () => listener.closed(cause)),
  );
  return {
    send: (text) => void ready.then((socket) => socket.readyState === socket.OPEN && socket.send(text)),
    close: () => void ready.then((socket) => socket.terminate()),
  };
};
