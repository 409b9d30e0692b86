// Runs on Windows' Node: follows one session with the built command. usage: windows-node windows-story.js
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import fs from 'node:fs';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { ClaudeSample } from '../../scripts/samples/claude.js';
import { environmentOf, throwawayHome } from '../../scripts/samples/home.js';

assert.equal(process.platform, 'win32');
const home = throwawayHome();
const env = environmentOf(home);
const turnlight = (...args) =>
  execFileSync(process.execPath, ['out/cli.js', ...args], { env, encoding: 'utf8' });

const agent = spawn(process.execPath, ['-e', 'setTimeout(() => {}, 300_000)']);
await sleep(1000);
// Its start time is asked of pidusage, which fails where there is no PowerShell.
const session = new ClaudeSample(home, { pid: agent.pid, cwd: 'C:\\src\\my shop' }).prompt('Go');

const watch = spawn(process.execPath, ['out/cli.js', 'watch', '--json'], { env });
const lines = [];
createInterface({ input: watch.stdout }).on('line', (line) => lines.push(JSON.parse(line)));

async function until(what, holds) {
  for (let tries = 0; !lines.some(holds); tries += 1) {
    assert.ok(tries < 600, `never ${what}: ${JSON.stringify(lines)}`);
    await sleep(100);
  }
  lines.length = 0;
  console.log(what);
}

try {
  await until('working', ({ state, project }) => state === 'working' && project.name === 'my shop');
  // Only a monitor that is reached through the pipe has watchers to tell of.
  assert.match(turnlight('doctor'), /Watching \d+ folders[^]*process table can be read[^]*No faults/);
  session.askPermission('make');
  await until('waiting', ({ type, state }) => type === 'alert' && state === 'waiting-permission');
  turnlight('ack', session.id);
  await until('acknowledged', ({ acknowledged }) => acknowledged);
  session.result();
  await until('working', ({ state }) => state === 'working');
  agent.kill();
  await until('stopped', ({ type, state }) => type === 'alert' && state === 'stopped');
} finally {
  for (const child of [agent, watch]) child.kill();
  await sleep(500);
  fs.rmSync(home, { recursive: true, force: true, maxRetries: 5 });
}
