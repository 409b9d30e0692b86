export class NoSuchSession extends Error {
  constructor(target: string) {
    super(`no session or reminder has the id ${JSON.stringify(target)}; see "turnlight status"`);
  }
}

/** The key of the session that a target names: that key, one of its ids, or a unique prefix of one. */
export function resolveId(ids: readonly { key: string; id: string }[], target: string): string | undefined {
  const exact = ids.filter(({ key, id }) => id === target || key === target);
  const matches =
    exact.length > 0 ? exact : ids.filter(({ id }) => id.toLowerCase().startsWith(target.toLowerCase()));
  const [key, ...others] = new Set(matches.map((match) => match.key));
  if (others.length === 0) return key;
  const examples = matches.slice(0, 3).map(({ id }) => id);
  throw new Error(
    `${JSON.stringify(target)} is the start of ${others.length + 1} ids, such as ${examples.join(', ')}`,
  );
}
