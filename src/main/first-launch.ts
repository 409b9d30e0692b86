import fs from 'node:fs';
import path from 'node:path';
import type { Places } from '../system/places';

/** True once. The command may have run before, so the store does not tell. */
export function isFirstLaunch({ data }: Places): boolean {
  try {
    fs.writeFileSync(path.join(data, 'welcomed'), '', { flag: 'wx', mode: 0o600 });
    return true;
  } catch {
    return false;
  }
}
