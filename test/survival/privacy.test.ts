import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { workday } from '../../scripts/samples/workday.js';
import { startWatch, turnlight } from '../support/command';
import { testHome } from '../support/home';
import { threeAgents } from '../support/more-agents';
import { plantSecrets } from '../support/secrets';

test("a full run opens no network socket and no credential file, and its data is the owner's only", async () => {
  const home = testHome();
  const { deploy } = workday(home);
  threeAgents(home);
  plantSecrets(home);
  const SPY_LOG = path.join(home, 'spy.log');
  const env = { SPY_LOG, NODE_OPTIONS: `--import=${pathToFileURL('test/support/spy.js')}` };
  const watch = startWatch(home, { env });
  await expect.poll(watch.alerts).toContain('waiting-permission');
  const secrets = plantSecrets(home);
  const commands = [
    'hooks install --yes',
    'status --all',
    'usage --since 30d',
    'log',
    'search token',
    'reopen',
    `why ${deploy.id}`,
    'doctor',
    'pause',
    'ack --all',
  ];
  for (const command of commands) expect((await turnlight(home, command.split(' '), env)).stderr).toBe('');

  const seen = new Set(fs.readFileSync(SPY_LOG, 'utf8').split('\n'));
  expect([...seen]).toEqual(expect.arrayContaining(['local socket', `file ${deploy.file}`]));
  expect(['network', ...secrets.map((file) => `file ${file}`)].filter((line) => seen.has(line))).toEqual([]);

  // Windows has no such modes: there the folder inherits the profile's rights, and the pipe takes a key.
  if (process.platform === 'win32') return;
  const data = path.join(home, 'turnlight');
  const names = ['', ...fs.readdirSync(data, { recursive: true })];
  expect(names).toEqual(expect.arrayContaining(['state.json', 'ledger.jsonl', 'settings.json']));
  expect(names.filter((name) => fs.statSync(path.join(data, name)).mode & 0o077)).toEqual([]);
});
