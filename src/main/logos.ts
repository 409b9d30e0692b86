import { nameOf, placesOf } from '../presentation/places';
import { plural } from '../presentation/quantities';
import { logoLook, type LogoLook } from '../presentation/signs';
import { wordsFor } from '../presentation/wording';
import type { Overview, SessionView } from '../protocol/snapshot';

export interface TrayLogo extends Omit<LogoLook, 'needing'> {
  provider: string;
  tooltip: string;
  /** Of its sessions that need the user. */
  count: number;
}

/** Windows cuts a tooltip here. */
const LONGEST_TOOLTIP = 127;

/** One logo for each provider in use, and always at least one. */
export function trayLogos(
  overview: Overview,
  sessions: ReadonlyMap<string, SessionView>,
  hidePreviews: boolean,
): TrayLogo[] {
  const all = [...sessions.values()];
  const used = overview.logos.filter((logo) => logo.inUse);
  return (used.length > 0 ? used : overview.logos.slice(0, 1)).map((logo) => {
    const { provider, name } = logo;
    const { needing, ...look } = logoLook(overview, logo, all);
    const working = all.filter((view) => view.provider === provider && view.state === 'working');
    const shown = needing[0] ?? working[0];
    // Which of several is the latest changes with every record.
    const subject =
      needing.length === 0 && working.length > 1
        ? plural(working.length, 'session')
        : shown && !hidePreviews && nameOf(shown, placesOf(all), 36);
    const lines = [
      logo.inUse
        ? `${name}: ${wordsFor(shown ?? { state: look.state, reason: null })}`
        : 'Turnlight: no sessions yet',
      subject,
      needing.length > 1 && `and ${plural(needing.length - 1, 'other')}`,
    ];
    const tooltip = lines.filter(Boolean).join('\n').slice(0, LONGEST_TOOLTIP);
    return { provider, ...look, tooltip, count: needing.length };
  });
}
