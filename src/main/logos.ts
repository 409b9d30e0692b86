import { keyOf } from '../core/session';
import type { State } from '../core/states';
import { plural } from '../presentation/quantities';
import { logoState } from '../presentation/signs';
import { nameOf, wordsFor } from '../presentation/wording';
import type { Overview, SessionView } from '../protocol/snapshot';

export interface TrayLogo {
  provider: string;
  state: State;
  tooltip: string;
  /** Shown beside the logo on macOS. */
  count: string;
}

/** Windows cuts a tooltip here. */
const LONGEST_TOOLTIP = 127;

/** One logo for each provider in use, and always at least one. */
export function trayLogos(
  overview: Overview,
  sessions: ReadonlyMap<string, SessionView>,
  hidePreviews: boolean,
): TrayLogo[] {
  const used = overview.logos.filter((logo) => logo.inUse);
  return (used.length > 0 ? used : overview.logos.slice(0, 1)).map((logo) => {
    const { provider, name, handoffs } = logo;
    const state = logoState(overview, logo);
    const top = sessions.get(keyOf({ provider, session: overview.providers[provider]?.session ?? '' }));
    const shown = top?.state === state && state !== 'idle' ? top : undefined;
    const working = [...sessions.values()].filter(
      (view) => view.provider === provider && view.state === 'working',
    );
    // Which of several is the latest changes with every record.
    const subject =
      state === 'working' && working.length > 1
        ? plural(working.length, 'session')
        : shown && !hidePreviews && nameOf(shown, 36);
    const lines = [
      logo.inUse ? `${name}: ${wordsFor(shown ?? { state, reason: null })}` : 'Turnlight: no sessions yet',
      subject,
      handoffs > 1 && `and ${plural(handoffs - 1, 'other')}`,
    ];
    const tooltip = lines.filter(Boolean).join('\n').slice(0, LONGEST_TOOLTIP);
    return { provider, state, tooltip, count: handoffs > 0 ? String(handoffs) : '' };
  });
}
