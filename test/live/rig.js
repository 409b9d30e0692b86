import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

const SHARED = path.resolve(import.meta.dirname, '../../../shared');

/** The rig's own steps and replies that our scenarios are built from. */
const HELPERS = {
  claude:
    'start open say press see shell terminal wait kill truth text think tool test deploy agent essay working finished permission interrupted quit IDLE BUSY ASKING',
  codex:
    'run call patch pause say working finished ended escalate deployAsked testsRunning tests firstTurn planMode quit ASKS DEPLOY EXPLAIN NEXT',
};

export const hasRig = () => fs.existsSync(path.join(SHARED, 'rig'));

/** A copy of the rig that also knows the scenarios beside this file. */
export function extendedRig() {
  const copy = fs.mkdtempSync(path.join(os.tmpdir(), 'rig-'));
  for (const folder of ['rig', 'tools']) {
    for (const name of fs.readdirSync(path.join(SHARED, folder), { recursive: true })) {
      const [from, to] = [SHARED, copy].map((base) => path.join(base, folder, name));
      if (fs.statSync(from).isDirectory()) continue;
      fs.mkdirSync(path.dirname(to), { recursive: true });
      fs.writeFileSync(to, fs.readFileSync(from), { mode: 0o755 });
    }
  }
  for (const [provider, helpers] of Object.entries(HELPERS)) {
    const ours = JSON.stringify(path.join(import.meta.dirname, `${provider}-scenarios.js`));
    const line = `Object.assign(scenarios, (await import(${ours})).default({ ${helpers.replaceAll(' ', ', ')} }));\n`;
    fs.appendFileSync(path.join(copy, 'rig', provider, 'scenarios.mjs'), line);
  }
  process.on('exit', () => fs.rmSync(copy, { recursive: true, force: true }));
  return path.join(copy, 'rig');
}
