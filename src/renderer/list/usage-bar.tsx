import type { VNode } from 'preact';
import { compact } from '../../presentation/quantities';
import { logoShapesOf, logoState } from '../../presentation/signs';
import { windowName, windowReset } from '../../presentation/wording';
import { usePanel } from '../panel-context';
import { Drawing } from '../sign';

/** Each provider beside its logo, which also teaches which logo is whose. */
export function UsageBar(): VNode | null {
  const { snapshot, now } = usePanel();
  const logos = snapshot.logos.filter(({ inUse }) => inUse);
  if (logos.length === 0) return null;
  return (
    <footer class="usage" aria-label="Usage today">
      {logos.map((logo) => {
        const usage = snapshot.usage?.[logo.provider];
        return (
          <div class="usage-row">
            <Drawing shapes={logoShapesOf(logoState(snapshot, logo), logo.mark)} kind="drawing" />
            <span class="usage-name">{logo.name}</span>
            <span class="usage-tokens">
              {usage ? `${compact(usage.tokens.total)} tokens today` : 'counting…'}
            </span>
            {usage?.windows.slice(0, 2).map((window) => {
              const used = Math.round(window.usedPercent);
              const label = `${windowName(window)} limit: ${used}% used${windowReset(window, now, ', ')}`;
              return (
                <span class="window" title={label}>
                  {windowName(window)} {used}%
                  <progress class={used >= 90 ? 'high' : ''} max={100} value={used} aria-label={label} />
                </span>
              );
            })}
          </div>
        );
      })}
    </footer>
  );
}
