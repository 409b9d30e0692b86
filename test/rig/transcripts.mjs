// Puts each transcript of a folder alone in an empty home and checks how the monitor says its last turn ended.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

const RIGHT = {
  'open-tool': ['open'],
  'unanswered-prompt': ['open'],
  'mid-turn': ['open'],
  question: ['open', 'finished'], // a Codex plan ends its turn
  subagent: ['none'],
  'no-turn': ['none'],
};

function place({ provider, sessionId, ending }) {
  const id = sessionId || '00000000-0000-7000-8000-000000000000';
  if (provider === 'codex') return `.codex/sessions/2026/01/01/rollout-2026-01-01T00-00-00-${id}.jsonl`;
  return `.claude/projects/-home-dev-src-shop/${ending === 'subagent' ? `${id}/subagents/agent-a1` : id}.jsonl`;
}

function outcome(folder, entry, [command, ...args]) {
  const home = fs.mkdtempSync(path.join(os.tmpdir(), 'home-'));
  try {
    const file = path.join(home, place(entry));
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.copyFileSync(path.join(folder, entry.file), file);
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

/** Reads the files that the folder's index.json lists, and hands each result to `report`. */
export function readTranscripts(folder, { monitor, only, report }) {
  const index = JSON.parse(fs.readFileSync(path.join(folder, 'index.json'), 'utf8'));
  const entries = index.filter(({ file }) => only.test(file));
  let right = 0;
  for (const entry of entries) {
    const got = outcome(folder, entry, monitor);
    const holds = (RIGHT[entry.ending] ?? [entry.ending]).includes(got);
    if (holds) right += 1;
    report({ name: entry.file, faults: holds ? [] : [`ending ${entry.ending}, monitor ${got}`] });
  }
  return `transcripts ${right}/${entries.length}`;
}
