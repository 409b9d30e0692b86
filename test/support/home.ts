import fs from 'node:fs';
import { onTestFinished } from 'vitest';
import { throwawayHome } from '../../scripts/samples/home.js';

export { ClaudeSample } from '../../scripts/samples/claude.js';
export { CodexSample } from '../../scripts/samples/codex.js';

export function testHome() {
  const home = throwawayHome();
  onTestFinished(() => fs.rmSync(home, { recursive: true, force: true, maxRetries: 5 }));
  return home;
}
