/** What a conversation may do unasked. */
export const MODES = ['ask', 'reads', 'edits'] as const;
export type Mode = (typeof MODES)[number];

/** A structured file tool's request. No other kind of request is ever allowed unasked. */
export interface Access {
  kind: 'read' | 'edit';
  path: string;
}

/** A path that is not within its project, or the project's own folders and the ones below them. */
export type Placed = { project: readonly string[]; inside: readonly string[] } | undefined;

/** Names that a file system may take for other names: streams, short names, devices, invisible characters. */
const AMBIGUOUS = /^$|[. ]$|[\\/:*?"<>|\p{C}]|~\d|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/u;

const GUARDED = [
  // Version control, agents and the environment nearly all live under a dot.
  /^\./,
  /^(cvs|_darcs|_fossil_)$|\.(git|fossil)$/,
  /^(claude|agents?|gemini|skill)(\..+)?\.md$/,
  /(^|[._-])(env|envrc|secrets?|credentials?|netrc|npmrc)($|[._-])/,
  /^(id_.*|auth\.json|authorized_keys|kubeconfig|mcp\.json)$/,
  /(^|[_-]|api|private)keys?(\.(txt|json|pub|ya?ml))?$|service.?account.*\.json$/,
  /\.(pem|key|keys|p8|p12|pfx|ppk|jks|keystore|kdbx|gpg|asc|tfvars|tfstate)(\.|$)/,
];

/** As the most forgiving file system would compare it. */
function folded(name: string): string {
  return name.normalize('NFKC').toUpperCase().toLowerCase();
}

function isOrdinary(name: string): boolean {
  return !AMBIGUOUS.test(folded(name)) && !GUARDED.some((pattern) => pattern.test(folded(name)));
}

/** A session that was started inside `.ssh` or `.claude` is in no project. The agents' worktrees are one. */
function isProject(folders: readonly string[]): boolean {
  const isWorktrees = (name: string, index: number): boolean =>
    /^\.(claude|codex)$/.test(name) && folders[index + 1] === 'worktrees' && index + 2 < folders.length;
  const isHidden = (name: string): boolean => /^\.|\.git$/.test(folded(name));
  return folders.length > 0 && folders.every((name, index) => !isHidden(name) || isWorktrees(name, index));
}

/** The floor. It takes no mode and no setting, so nothing can lower it. */
export function passesFloor(placed: Placed): boolean {
  return !!placed && isProject(placed.project) && placed.inside.length > 0 && placed.inside.every(isOrdinary);
}

export function modeCovers(mode: Mode | undefined, { kind }: Access): boolean {
  return mode === 'edits' || (mode === 'reads' && kind === 'read');
}
