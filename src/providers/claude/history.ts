import path from 'node:path';
import * as z from 'zod';
import type { Files } from '../../system/files';
import { parseJson } from '../parsing';

const entry = z.object({ display: z.string(), sessionId: z.string(), timestamp: z.number() });
const LAST_BYTES = 16 * 1024;

/** Whether the last thing typed in a session was `/exit`. A terminal that dies leaves the same files as a quit, but for this. */
export function typedExit(files: Files, root: string, session: string, since: number): boolean {
  const file = path.join(root, 'history.jsonl');
  const info = files.stat(file);
  if (info?.kind !== 'file') return false;
  const lines = files
    .read(file, Math.max(0, info.size - LAST_BYTES), Buffer.allocUnsafe(LAST_BYTES))
    .toString()
    .split('\n');
  const last = entry.safeParse(parseJson(lines.findLast((line) => line.includes(session)))).data;
  return last !== undefined && last.timestamp >= since && /^\/?(exit|quit)\s*$/.test(last.display);
}
