// What agents keep inside a project. It holds for every session there, whichever agent runs it.

/** A file that an agent takes orders from, in lower case. OpenCode's settings grant permissions and start programs. */
export const INSTRUCTION_FILE = /^(claude|agents?|gemini|skill)(\..+)?\.md$|^opencode\.jsonc?$/;

/** A hidden folder whose subfolders are checkouts. */
export const WORKTREES = /^\.(claude|codex)\/worktrees$/;

/** Claude Code's worktrees are often deleted before their sessions are, so only the path tells the project. */
export function splitAtWorktree(folder: string): { outer: string; worktree?: string; subfolder?: string } {
  const [, outer = folder, worktree, subfolder] =
    /^(.*?)[\\/]\.claude[\\/]worktrees[\\/]([^\\/]+)[\\/]?(.*)$/.exec(folder) ?? [];
  return { outer, worktree, subfolder };
}
