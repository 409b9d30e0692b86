import type { SettingsView } from '../protocol/settings';
import type { Logo, Overview } from '../protocol/snapshot';
import { listed } from './quantities';

/** With no agent at all, those that Turnlight looks for stand in. */
export function shownAgents({ logos }: Pick<Overview, 'logos'>): Logo[] {
  const present = logos.filter((logo) => logo.present);
  return present.length > 0 ? present : logos;
}

export function isShown(overview: Pick<Overview, 'logos'>, id: string): boolean {
  return shownAgents(overview).some(({ provider }) => provider === id);
}

/** Never none, although the only agent may be on another machine. */
export function shownRoots(overview: Pick<Overview, 'logos' | 'roots'>): Overview['roots'] {
  const shown = overview.roots.filter(({ provider }) => isShown(overview, provider));
  return shown.length > 0 ? shown : overview.roots;
}

/** "Claude Code, Codex and OpenCode" */
export function namesOf(agents: readonly { name: string }[], last?: 'or'): string {
  return listed([...new Set(agents.map(({ name }) => name))], last);
}

/** For someone who has no agent yet: those that the screen does not name otherwise. */
export function alsoWatched(overview: Pick<Overview, 'logos'>, { agents }: SettingsView): string | undefined {
  const others = agents.filter(({ provider }) => !isShown(overview, provider));
  if (others.length === 0 || overview.logos.some(({ present }) => present)) return undefined;
  return `Turnlight also watches ${namesOf(others)}, once installed.`;
}
