import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { workday } from '../../scripts/samples/workday.js';
import { turnlight } from '../support/command';
import { testHome } from '../support/home';
import { threeAgents } from '../support/more-agents';
import { plantSecrets } from '../support/secrets';
import { electronPath } from './app';
import { notificationCount, sh, trayColours } from './desktop';
import { frontTitle, isInstalled, start } from './terminals';

test.runIf(isInstalled('strace'))(
  'no process of the app uses a network address or opens a credential file',
  async () => {
    const home = testHome();
    const { deploy } = workday(home);
    threeAgents(home);
    const secrets = plantSecrets(home);
    const log = path.join(home, 'trace');
    const strace = [
      'strace',
      '-f',
      '--seccomp-bpf',
      '-o',
      log,
      '-e',
      'trace=bind,connect,sendto,sendmsg,open,openat',
    ];
    const traced = start(home, [...strace, electronPath(), process.cwd(), '--no-sandbox']);
    await expect.poll(frontTitle).toBe('Turnlight');
    await expect.poll(notificationCount).toBeGreaterThan(0);
    sh('xdotool', 'key', '--delay', 300, 'Escape', 's', 'h', 'i', 'p', 'Down', 'Right');
    await turnlight(home, ['ack', '--all']);
    await expect.poll(trayColours).toEqual(['green']);
    process.kill(parseInt(fs.readFileSync(log, 'utf8')));
    await once(traced, 'exit');

    const calls = fs.readFileSync(log, 'utf8').split('\n');
    expect(calls.some((call) => call.includes(deploy.file))).toBe(true);
    expect(
      calls.filter((call) => call.includes('AF_INET') || secrets.some((file) => call.includes(file))),
    ).toEqual([]);
  },
);
