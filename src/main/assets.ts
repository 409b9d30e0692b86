import { fileURLToPath } from 'node:url';

/** A file that the build puts beside the app's code. */
export function asset(name: string): string {
  return fileURLToPath(new URL(name, import.meta.url));
}
