import type { Channel } from '../../core/queue';
import type { Session } from '../../core/session';
import type { Uses } from '../../monitor/feature';
import { providerById } from '../../providers';

export type OpenPane = (pid: number, emptyPromptColumn: number) => Promise<Channel>;

/** The way that arrives as the user's own words, or else one that does not. */
export async function channelTo(
  session: Session,
  { system, roots }: Uses<'system' | 'roots'>,
  openPane: OpenPane | undefined,
): Promise<Channel> {
  const provider = providerById(session.provider);
  const { presence, details } = session;
  const terminals = await provider.terminals?.(session, system);
  if (terminals?.length === 0) return { obstacle: 'No terminal has this session open.' };
  const own = await roots.of(session)?.source.channel?.(session);
  if (!own && provider.emptyPromptColumn === undefined)
    return { obstacle: `Turnlight cannot send a message to ${provider.name}.` };
  if (own && ('obstacle' in own ? own.passing : !own.caveat)) return own;

  // On a shared daemon even a single candidate is only a guess.
  const pid = presence?.alive && !presence.shared && !details.client ? terminals?.[0] : undefined;
  const pane =
    pid === undefined || !openPane || provider.emptyPromptColumn === undefined
      ? { obstacle: 'Which pane it runs in is not known.' }
      : await openPane(pid, provider.emptyPromptColumn);
  if (!('obstacle' in pane) || pane.passing) return pane;
  if (own && !('obstacle' in own)) return own;
  return { obstacle: `${pane.obstacle} ${own?.obstacle ?? 'There is no other safe way in.'}` };
}
