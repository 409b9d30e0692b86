import type { Details } from '../../core/evidence';

export function detailsOfEntrypoint(entrypoint: string | undefined): Details {
  if (entrypoint?.startsWith('sdk')) return { headless: true };
  if (entrypoint === 'claude-desktop') return { client: 'desktop' };
  return entrypoint === 'claude-vscode' ? { client: 'editor' } : {};
}
