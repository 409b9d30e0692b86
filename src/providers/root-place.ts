import path from 'node:path';

/** Where an agent keeps its sessions. */
export interface RootPlace {
  /** It moves the root. */
  variable: string;
  /** The rest of the way, where the variable names a folder above the root. */
  below?: string;
  /** Within the home. */
  usual: string;
  /** What tells a root from any other folder. */
  holds: readonly string[];
  /** Further variables that its source reads. */
  alsoReads?: readonly string[];
  /** Until its folder appears, the agent is in no answer and nothing of it runs. */
  optional?: boolean;
}

type Variables = Readonly<Partial<Record<string, string>>>;

export function rootNamedIn(variables: Variables, { variable, below }: RootPlace): string | undefined {
  const named = variables[variable];
  return named ? (below ? path.join(named, below) : named) : undefined;
}

/** What makes the CLI use this root. None can, if the CLI would add a name that the root does not have. */
export function variablesFor(root: string, { variable, below }: RootPlace): Record<string, string> {
  if (!below) return { [variable]: root };
  return path.basename(root) === below ? { [variable]: path.dirname(root) } : {};
}
