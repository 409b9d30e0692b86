/** The lines that differ, marked with - and +. Lines that stay are left out, as they may hold the user's keys. */
export function lineDiff(before: string, after: string): string[] {
  const [old, next] = [before, after].map((text) => text.split(/\r?\n/).filter(Boolean)) as [
    string[],
    string[],
  ];
  const same = (a?: string, b?: string): boolean => a?.replace(/,$/, '') === b?.replace(/,$/, '');
  // An edit only adds or only removes lines, unless it is within one, so the shorter text guides the walk.
  const [longer, shorter, mark] = next.length >= old.length ? [next, old, '+'] : [old, next, '-'];
  let matched = 0;
  const extra = longer.filter((line) =>
    matched < shorter.length && same(line, shorter[matched]) ? (matched += 1) < 0 : true,
  );
  if (matched === shorter.length) return extra.map((line) => `${mark} ${line}`);

  let start = 0;
  while (start < before.length && before[start] === after[start]) start += 1;
  let end = 0;
  while (end < Math.min(before.length, after.length) - start && before.at(-1 - end) === after.at(-1 - end))
    end += 1;
  const middle = (text: string, sign: string): string[] =>
    text
      .slice(start, text.length - end)
      .split(/\r?\n/)
      .filter(Boolean)
      .map((line) => `${sign} ${line}`);
  return [...middle(before, '-'), ...middle(after, '+')];
}
