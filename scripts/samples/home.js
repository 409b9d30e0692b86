import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

export function throwawayHome() {
  return fs.realpathSync.native(fs.mkdtempSync(path.join(os.tmpdir(), 'tl-')));
}

/** An environment in which nothing leads back to the real home or to the terminal that we run in. */
export function environmentOf(home) {
  const leads =
    /^(CLAUDE|CODEX|COPILOT|GEMINI|OPENCODE|TURNLIGHT|XDG_(CONFIG|DATA|STATE)|ELECTRON_RUN_AS_NODE|NODE_EXTRA_CA_CERTS|TMUX|FORCE_COLOR|NO_COLOR)/;
  const inherited = Object.fromEntries(Object.entries(process.env).filter(([name]) => !leads.test(name)));
  // X11 looks for its key in the home folder unless it is told otherwise.
  const XAUTHORITY = process.env.XAUTHORITY ?? path.join(os.homedir(), '.Xauthority');
  return {
    ...inherited,
    XAUTHORITY,
    HOME: home,
    USERPROFILE: home,
    TURNLIGHT_HOME: path.join(home, 'turnlight'),
  };
}
