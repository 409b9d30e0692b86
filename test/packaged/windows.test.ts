import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';

test(
  "on Windows' Node a session goes through working, waiting, acknowledged and stopped",
  { timeout: 300_000 },
  () => {
    const { stdout, stderr, status } = spawnSync(
      'test/tools/windows-node',
      ['test/packaged/windows-story.js'],
      {
        stdio: ['ignore', 'pipe', 'pipe'],
        encoding: 'utf8',
      },
    );
    expect([stdout.trim().split(/\s+/), status], stderr).toEqual([
      ['working', 'waiting', 'acknowledged', 'working', 'stopped'],
      0,
    ]);
  },
);
