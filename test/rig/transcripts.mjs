#!/usr/bin/env node
// Puts each public transcript alone in an empty home and checks how the monitor says its last turn ended.
// usage: transcripts.mjs [--from FOLDER] -- <monitor command...>     (runs "status --all --json")
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';

const RIGHT = {
  'open-tool': ['open'],
  'unanswered-prompt': ['open'],
  'mid-turn': ['open'],
  question: ['open', 'finished'], // a Codex plan ends its turn
  subagent: ['none'],
  'no-turn': ['none'],
};
const {
  values,
  positionals: [command, ...args],
} = parseArgs({
  allowPositionals: true,
  options: { from: { type: 'string', default: fileURLToPath(new URL('../transcripts', import.meta.url)) } },
});

function place({ provider, sessionId, ending }) {
  const id = sessionId || '00000000-0000-7000-8000-000000000000';
  if (provider === 'codex') return `.codex/sessions/2026/01/01/rollout-2026-01-01T00-00-00-${id}.jsonl`;
  return `.claude/projects/-home-dev-src-shop/${ending === 'subagent' ? `${id}/subagents/agent-a1` : id}.jsonl`;
}

function outcome(entry) {
  const home = fs.mkdtempSync(path.join(os.tmpdir(), 'home-'));
  try {
    const file = path.join(home, place(entry));
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.copyFileSync(path.join(values.from, entry.file), file);
    fs.utimesSync(file, new Date(entry.lastTimestamp), new Date(entry.lastTimestamp));
    const env = { HOME: home, PATH: process.env.PATH };
    const { sessions } = JSON.parse(
      execFileSync(command, [...args, 'status', '--all', '--json'], { env, timeout: 20000 }),
    );
    return (
      sessions
        .map((session) => session.turn?.outcome)
        .filter(Boolean)
        .join('+') || 'none'
    );
  } catch (error) {
    return `a failure: ${error.message.split('\n')[0]}`;
  } finally {
    fs.rmSync(home, { recursive: true });
  }
}

const entries = JSON.parse(fs.readFileSync(path.join(values.from, 'index.json'), 'utf8'));
let right = 0;
for (const entry of entries) {
  const got = outcome(entry);
  if ((RIGHT[entry.ending] ?? [entry.ending]).includes(got)) right += 1;
  else console.log(`${entry.file}: ${entry.ending}, monitor ${got}`);
}
console.log(`transcripts ${right}/${entries.length}`);
process.exit(right === entries.length ? 0 : 1);
