// Reports are kept in the data folder, a file for each session, so that one made while no monitor runs still counts.
import fs from 'node:fs';
import path from 'node:path';
import { agentHash, fileNameOf, Story, type Report } from '../providers/reports';
import { blockFor } from '../system/clock';
import { unlessFailing } from '../system/files';
import type { Places } from '../system/places';
import { appendPrivateFile, ensurePrivateFolder, writePrivateFile } from '../system/private-files';

const MOST_SESSIONS = { ofOneAgent: 200, inAll: 1000 };
const LARGEST_FILE = 64 * 1024;
const MILESTONES_KEPT = 8;
/** A lock that stays for longer than this was left by a reporter that was killed. */
const LOCK_PATIENCE_MS = 500;
const LOCK_RETRY_MS = 10;

export const reportsFolder = ({ data }: Pick<Places, 'data'>): string => path.join(data, 'reports');

/** Makes room for a session. An agent that floods the list pushes out its own sessions first. */
function makeRoom(folder: string, agent: string): void {
  const all = fs.readdirSync(folder);
  const own = all.filter((name) => name.includes(`.${agentHash(agent)}.`));
  const [crowded, most] =
    own.length >= MOST_SESSIONS.ofOneAgent ? [own, MOST_SESSIONS.ofOneAgent] : [all, MOST_SESSIONS.inAll];
  if (crowded.length < most) return;
  const oldestFirst = crowded
    .map((name) => path.join(folder, name))
    .map((file) => ({ file, at: fs.statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0 }))
    .sort((a, b) => a.at - b.at);
  for (const { file } of oldestFirst.slice(0, 1 - most)) fs.rmSync(file, { force: true });
}

/** Keeps what gives the session its name, its place and its present state. */
function compact(file: string): void {
  const lines = fs.readFileSync(file, 'utf8').split('\n');
  const story = new Story(lines.flatMap((line) => unlessFailing(() => JSON.parse(line) as Report) ?? []));
  const { reports, milestones, closing } = story;
  const lastWith = (field: keyof Report): Report | undefined => reports.findLast((each) => each[field]);
  const kept = new Set([
    reports[0],
    milestones[0],
    ...milestones.slice(-MILESTONES_KEPT),
    ...(['title', 'cwd', 'pid'] as const).map(lastWith),
    closing,
    ...reports.slice(-2),
  ]);
  // What is from an earlier turn keeps its facts, and loses its place in the story.
  const turnBegan = milestones[0]?.at ?? 0;
  const rest = reports
    .filter((each) => kept.has(each))
    .map((each) => (each.at < turnBegan ? { ...each, kind: 'opened', text: undefined } : each));
  writePrivateFile(file, rest.map((each) => `${JSON.stringify(each)}\n`).join(''), { awaitDisk: false });
}

function takeLock(lock: string): boolean {
  try {
    fs.mkdirSync(lock);
    return true;
  } catch {
    return false;
  }
}

/** Of two reporters that compact at once, the second would write over what the first has added since. */
function compactAlone(file: string): void {
  const lock = `${file}.lock`;
  for (let waited = 0; waited < LOCK_PATIENCE_MS && !takeLock(lock); waited += LOCK_RETRY_MS)
    blockFor(LOCK_RETRY_MS);
  try {
    if (fs.statSync(file).size > LARGEST_FILE) compact(file);
  } finally {
    fs.rmSync(lock, { recursive: true, force: true });
  }
}

/** Several reporters may write at once, so each appends one line. */
export function saveReport(places: Pick<Places, 'data'>, report: Report): void {
  const folder = reportsFolder(places);
  const file = path.join(folder, fileNameOf(report));
  for (const each of [places.data, folder]) ensurePrivateFolder(each);
  const size = fs.statSync(file, { throwIfNoEntry: false })?.size;
  if (size === undefined) makeRoom(folder, report.agent);
  else if (size > LARGEST_FILE) compactAlone(file);
  // The line break in front ends a line that a full disk has cut short.
  appendPrivateFile(file, `\n${JSON.stringify(report)}`);
  // With this, a monitor needs to poll only the folder.
  const now = new Date();
  fs.utimesSync(folder, now, now);
}
