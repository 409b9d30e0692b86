import type { SessionView, Snapshot } from '../protocol/snapshot';

/** For a shared screen: without a word that the user or the agent wrote. */
export function withoutPreviews(snapshot: Snapshot): Snapshot {
  const hidden = (view: SessionView): SessionView => ({
    ...view,
    title: `${snapshot.logos.find(({ provider }) => provider === view.provider)?.name ?? view.provider} session`,
    ...{ wants: null, call: null, answerEnd: null, activity: null, request: null },
  });
  return { ...snapshot, sessions: snapshot.sessions.map(hidden) };
}
