/** What a conversation may do unasked. */
export const MODES = ['ask', 'reads', 'edits'] as const;
export type Mode = (typeof MODES)[number];

/** A structured file tool's request. No other kind of request is ever allowed unasked. */
export interface Access {
  kind: 'read' | 'edit';
  path: string;
}

export function modeCovers(mode: Mode | undefined, { kind }: Access): boolean {
  return mode === 'edits' || (mode === 'reads' && kind === 'read');
}
