import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { environmentOf, throwawayHome } from '../../scripts/samples/home.js';

export const BUILT_COMMAND = [process.execPath, path.resolve(import.meta.dirname, '../../out/cli.js')];

export const toolPath = (name) => path.resolve(import.meta.dirname, '../tools', name);

/** What a script of test/tools prints. Call it before `seal`: an install needs the user's registry settings. */
export const tool = (name, ...args) => execFileSync(toolPath(name), args, { encoding: 'utf8' }).trim();

/** Installs the CLIs that these scenarios play on, and returns the variables that name them to the rigs. */
export function installClis(scenarios) {
  const { AGENT_CLIS, MORE_AGENT_CLIS } = process.env;
  const clis = {};
  if (scenarios.some(({ rig }) => rig !== 'more')) {
    const folder = AGENT_CLIS || tool('agent-clis');
    Object.assign(clis, { CLAUDE_BIN: `${folder}/claude`, CODEX_BIN: `${folder}/codex` });
  }
  if (scenarios.some(({ rig }) => rig === 'more'))
    clis.MORE_AGENT_CLIS = MORE_AGENT_CLIS || tool('agent-clis', 'more');
  return clis;
}

/** From here on, this process and its children have a throwaway home. Only the tools' cache stays. */
export function seal() {
  process.env.XDG_CACHE_HOME ||= path.join(os.homedir(), '.cache');
  const home = throwawayHome();
  const sealed = environmentOf(home);
  for (const name of Object.keys(process.env)) if (!(name in sealed)) delete process.env[name];
  Object.assign(process.env, sealed);
  process.on('exit', () => fs.rmSync(home, { recursive: true, force: true }));
  // A signal would end the process without its exit handlers.
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(130));
}
