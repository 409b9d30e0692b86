import type { Outcome, TurnChange } from './evidence';
import { excerpt, oneLine, printable } from './text';

export const RUN_STATUSES = ['passed', 'failed', 'declined', 'unknown'] as const;
export type RunStatus = (typeof RUN_STATUSES)[number];

export interface FileChange {
  path: string;
  added: number;
  removed: number;
  /** Unified hunks. */
  diff: string;
}

/** What an agent did, beyond what its state needs. */
export type Deed =
  | { type: 'ran'; id: string; command: string }
  /** With `command`, it may be the first word of that run. */
  | { type: 'ran-out'; id: string; status: RunStatus; command?: string }
  | { type: 'changed'; file: FileChange }
  /** What the user typed in mid-turn, where that is no prompt of its own. */
  | { type: 'steered'; text: string }
  /** `log` is the subagent's own. */
  | { type: 'delegated'; id: string; name?: string; log?: string }
  | { type: 'pull-request'; url: string };

/** One turn, as a person would want it told. */
export interface Digest {
  turn: string;
  outcome: Outcome | 'open';
  startedAt: number;
  /** Of a turn that is open, its latest record. */
  endedAt: number;
  prompt: string | null;
  answer: string | null;
  /** The CLI's words for a failure. */
  error: string | null;
  /** No news: copied or imported history, a compaction, the user's own shell command. */
  quiet: boolean;
  files: FileChange[];
  runs: { command: string; status: RunStatus }[];
  subagents: string[];
  pullRequests: string[];
}

const MOST = { text: 100_000, diff: 20_000, command: 4000, entries: 1000 } as const;

export function fileChange(path: string, hunks: readonly string[]): FileChange {
  const count = (mark: string): number => hunks.filter((line) => line.startsWith(mark)).length;
  return { path: printable(path), added: count('+'), removed: count('-'), diff: hunks.join('\n') };
}

/** The hunk of a file that is new, or gone. */
export function wholeFile(mark: '+' | '-', content: string): string[] {
  return ['@@', ...(content ? content.replace(/\r?\n$/, '').split(/\r?\n/) : []).map((line) => mark + line)];
}

/** Adds up one turn's events and deeds, in the order of its log. */
export class DigestDraft {
  private readonly known: Pick<Digest, 'outcome' | 'endedAt' | 'prompt' | 'error' | 'quiet'>;
  /** All that was said with no call between. */
  private said = { texts: [] as string[], over: false, closing: undefined as string | undefined };
  private readonly files = new Map<string, FileChange>();
  private readonly runs = new Map<string, Digest['runs'][number]>();
  private readonly subagents = new Map<string, { name?: string; log?: string }>();
  private readonly pullRequests = new Set<string>();

  constructor(
    readonly turn: string,
    private startedAt: number,
  ) {
    this.known = { outcome: 'open', endedAt: startedAt, prompt: null, error: null, quiet: false };
  }

  get subagentLogs(): string[] {
    return [...this.subagents.values()].flatMap(({ log }) => log ?? []);
  }

  happened(change: TurnChange, at: number): void {
    const { known } = this;
    if (change.type === 'began') known.quiet ||= change.copied === true;
    else if (change.type === 'prompted') {
      this.addPrompt(change.text);
      this.startedAt = Math.min(this.startedAt, at);
    } else if (change.type === 'ended' && change.tentative) this.said.closing = 'said';
    else if (change.type === 'ended') {
      // A failure is followed by the usual end marker.
      if (known.outcome !== 'open' && change.outcome === 'finished') return;
      Object.assign(known, {
        outcome: change.outcome,
        error: change.message ?? null,
        quiet: known.quiet || change.quiet === true,
      });
      if (change.plan && this.said.texts.length === 0) this.said.texts = [change.plan];
    } else if (change.type === 'output') {
      if (known.outcome !== 'finished') Object.assign(known, { outcome: 'open', error: null });
      this.hear(change);
    } else if (change.type === 'called' || change.type === 'retried')
      Object.assign(this.said, { over: true, closing: undefined });
    else if (change.type !== 'returned') return;
    known.endedAt = Math.max(known.endedAt, at);
  }

  did(deed: Deed): void {
    if (deed.type === 'changed') this.changed(deed.file);
    else if (deed.type === 'steered') this.addPrompt(deed.text);
    else if (deed.type === 'pull-request') this.pullRequests.add(printable(deed.url));
    else if (deed.type === 'delegated') {
      const known = this.subagents.get(deed.id);
      if (known ?? deed.name)
        this.subagents.set(deed.id, { name: known?.name ?? deed.name, log: deed.log ?? known?.log });
    } else this.ran(deed);
  }

  /** `followed`: a later turn has begun, so this one is over even with no record that says so. */
  digest(followed: boolean): Digest {
    const { texts, closing } = this.said;
    const unmarked =
      closing === 'said' || (followed && closing) ? 'finished' : followed ? 'interrupted' : 'open';
    return {
      turn: this.turn,
      startedAt: this.startedAt,
      ...this.known,
      outcome: this.known.outcome === 'open' ? unmarked : this.known.outcome,
      answer: excerpt(texts.join('\n\n'), MOST.text) || null,
      files: [...this.files.values()],
      runs: [...this.runs.values()],
      subagents: [...this.subagents.values()].map(({ name = '' }) => oneLine(name, 120)),
      pullRequests: [...this.pullRequests],
    };
  }

  private addPrompt(text: string): void {
    this.known.prompt = excerpt([this.known.prompt ?? [], text].flat().join('\n\n'), MOST.text) || null;
  }

  private hear({ text, closing }: { text?: string; closing?: string }): void {
    if (!text) return;
    const before = this.said.over ? [] : this.said.texts;
    // Some logs hold each message twice.
    this.said = { texts: before.at(-1) === text ? before : [...before, text], over: false, closing };
  }

  private changed({ path, added, removed, diff }: FileChange): void {
    const known = this.files.get(path);
    if (!known && this.files.size >= MOST.entries) return;
    this.files.set(path, {
      path,
      added: added + (known?.added ?? 0),
      removed: removed + (known?.removed ?? 0),
      diff: excerpt(known ? `${known.diff}\n${diff}` : diff, MOST.diff),
    });
  }

  private ran(deed: Extract<Deed, { type: 'ran' | 'ran-out' }>): void {
    const command = deed.command && excerpt(deed.command, MOST.command);
    const status = deed.type === 'ran' ? 'unknown' : deed.status;
    const isAwaited = (run: Digest['runs'][number]): boolean =>
      run.command === command && run.status === 'unknown';
    const run =
      this.runs.get(deed.id) ??
      (deed.type === 'ran-out' && command ? [...this.runs.values()].findLast(isAwaited) : undefined);
    if (run?.status === 'unknown') run.status = status;
    else if (!run && command && this.runs.size < MOST.entries) this.runs.set(deed.id, { command, status });
  }
}
