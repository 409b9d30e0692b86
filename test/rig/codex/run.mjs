#!/usr/bin/env node
import fs from 'node:fs';
import path from 'node:path';
import { refuse, runRig } from '../modes.mjs';

await runRig(import.meta.dirname, () => {
  if (!fs.existsSync(process.env.CODEX_BIN ?? ''))
    refuse('set CODEX_BIN to the path of the codex executable');
  return { codexBin: path.resolve(process.env.CODEX_BIN) };
});
