// Run by a copy of Node named codex.exe, as its script `app-server`. As `proxy` it plays the daemon on its input and output.
import http from 'node:http';
import { Duplex } from 'node:stream';
import { WebSocketServer } from 'ws';

if (process.argv[2] === 'proxy') {
  const id = process.env.STORY_THREAD;
  const results = {
    'thread/loaded/list': { data: [id] },
    'thread/read': { thread: { id, status: { type: 'active', activeFlags: ['waitingOnApproval'] } } },
  };
  const server = http.createServer();
  new WebSocketServer({ server }).on('connection', (peer) =>
    peer.on('message', (text) => {
      const asked = JSON.parse(text);
      if (asked.id) peer.send(JSON.stringify({ id: asked.id, result: results[asked.method] ?? {} }));
    }),
  );
  server.emit('connection', Duplex.from({ readable: process.stdin, writable: process.stdout }));
} else setTimeout(() => undefined, 300_000);
