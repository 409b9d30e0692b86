import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { commandLine } from '../../src/jump/resume';
import { shellWord } from '../../src/system/quoting';
import { testHome } from '../support/home';
import { HOSTILE } from './desk';

const onUnix = test.runIf(process.platform !== 'win32');

onUnix('a hostile folder, variable and id come through a real shell unchanged', () => {
  const cwd = path.join(testHome(), HOSTILE);
  fs.mkdirSync(cwd);
  const report = 'console.log(JSON.stringify([process.cwd(), process.env.ROOT, process.argv[1]]))';
  const line = commandLine(
    { argv: [process.execPath, '-e', report, HOSTILE], cwd, env: { ROOT: HOSTILE } },
    'linux',
  );
  expect(JSON.parse(execFileSync('sh', ['-c', line]))).toEqual([cwd, HOSTILE, HOSTILE]);
  expect(fs.readdirSync(cwd)).toEqual([]);
});

onUnix('any text is one word to a real shell', () => {
  const words = fc.sample(fc.string({ unit: fc.constantFrom(...`${HOSTILE}*~#!é`) }), {
    seed: 4,
    numRuns: 300,
  });
  const printed = execFileSync('sh', ['-c', `printf '%s\\0' ${words.map(shellWord).join(' ')}`]);
  expect(printed.toString().split('\0').slice(0, -1)).toEqual(words);
});

test('the command for PowerShell has only literal strings', () => {
  const invocation = {
    argv: ['codex', 'resume', 'a'],
    cwd: `C:\\it's ’$(x)’ %A% &`,
    env: { CODEX_HOME: '$b' },
  };
  expect(commandLine(invocation, 'win32')).toBe(
    `Set-Location -LiteralPath 'C:\\it''s ’’$(x)’’ %A% &'; $env:CODEX_HOME = '$b'; codex resume a`,
  );
});
