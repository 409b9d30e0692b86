// Preloaded into the command: notes every file that it opens and every address that it uses.
import dgram from 'node:dgram';
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import net from 'node:net';

const log = fs.openSync(process.env.SPY_LOG, 'a');

function spyOn(owner, name, describe) {
  const original = owner[name];
  owner[name] = function (...given) {
    fs.writeSync(log, `${describe(...given)}\n`);
    return original.apply(this, given);
  };
}

for (const name of ['open', 'openSync', 'readFile', 'readFileSync', 'createReadStream'])
  for (const owner of [fs, fs.promises]) if (name in owner) spyOn(owner, name, (file) => `file ${file}`);
const address = (options) => ([options].flat()[0].path ? 'local socket' : 'network');
spyOn(net.Socket.prototype, 'connect', address);
spyOn(net.Server.prototype, 'listen', address);
spyOn(dgram, 'createSocket', () => 'network');
syncBuiltinESMExports();
