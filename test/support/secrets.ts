import fs from 'node:fs';
import path from 'node:path';

const FILES = [
  '.claude/.credentials.json',
  '.claude/sessions/7.key',
  '.claude.json',
  '.codex/auth.json',
  '.codex/.env',
  '.copilot/config.json',
  '.local/share/opencode/auth.json',
  '.gemini/oauth_creds.json',
  '.gemini/.env',
];

/** Puts made-up credentials where the CLIs keep theirs, and returns their paths. */
export function plantSecrets(home) {
  return FILES.map((name) => {
    const file = path.join(home, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, '{"token":"made-up"}');
    return file;
  });
}
