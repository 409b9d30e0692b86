import fs from 'node:fs';
import path from 'node:path';
import * as z from 'zod';
import { MAIN } from '../../core/evidence';
import { DAY } from '../../core/time-rules';
import { parseJson } from '../../providers/parsing';
import { writePrivateFile } from '../../system/private-files';
import type { Monitor, Service } from '../monitor';
import type { Root } from '../root';
import { WatchedFolder } from '../watched-folder';
import { hookLayout, rootLabel } from './layout';

/** `<root's label>.<the hook's parent pid>.<anything>.json` */
const SPOOLED = /^(([a-z]+)-\w+)\.(\d+)\.\w+\.json$/;
const MOST_STANDING = 200;

const heard = z.object({
  label: z.string(),
  session: z.string(),
  thread: z.string(),
  pid: z.number(),
  report: z.object({
    activity: z.enum(['busy', 'permission', 'answer', 'ended']),
    at: z.number(),
    call: z
      .object({
        tool: z.string(),
        summary: z.string(),
        command: z.string().optional(),
        question: z.boolean().optional(),
      })
      .optional(),
  }),
});
type Heard = z.infer<typeof heard>;

/** A payload that the hook cut short still begins with the fields that say what it is. */
function salvage(text: string): unknown {
  const fields = text
    .slice(0, 4096)
    .matchAll(/"(session_id|hook_event_name|agent_id|tool_name)":\s*"([^"\\]*)"/g);
  return Object.fromEntries([...fields].reverse().map(([, key = '', value]) => [key, value]));
}

/** Turns spooled hook payloads into readings. Only the monitor that watches deletes them. */
export class Spool implements Service {
  private readonly folder: WatchedFolder;
  /** Each thread's last report. A spooled file is read once, and a prompt outlasts a restart. */
  private readonly standing = new Map<string, Heard>();
  private readonly standingFile: string;

  constructor(private readonly monitor: Monitor) {
    const layout = hookLayout(monitor.system.places);
    this.standingFile = path.join(layout.folder, 'standing.json');
    this.folder = new WatchedFolder(monitor, layout.spool, () => this.drain());
  }

  load(): void {
    const stored = z.array(heard).safeParse(parseJson(this.monitor.system.files.readText(this.standingFile)));
    for (const each of stored.data ?? []) this.deliver(each);
    this.drain();
  }

  beat(): void {
    this.folder.poll();
  }

  close(): Promise<void> {
    return this.folder.close();
  }

  private rootOf(label: string): Root | undefined {
    const roots = this.monitor.roots.all();
    return (
      roots.find((root) => rootLabel(root) === label) ??
      roots.find(({ provider }) => label.startsWith(`${provider.id}-`))
    );
  }

  private drain(): void {
    const { files } = this.monitor.system;
    const consumes = this.monitor.options.mode === 'watch';
    const spooled = (files.list(this.folder.path) ?? []).flatMap(({ name }) => {
      const [, label, , pid] = SPOOLED.exec(name) ?? [];
      const file = path.join(this.folder.path, name);
      const at = files.stat(file)?.modifiedAt;
      return label && at ? { file, label, pid: Number(pid), at } : [];
    });
    for (const { file, label, pid, at } of spooled.sort((a, b) => a.at - b.at)) {
      this.monitor.guarded(() => {
        const text = files.readText(file) ?? '';
        const message = this.rootOf(label)?.provider.hooks.decode(parseJson(text) ?? salvage(text));
        if (!message?.report) return;
        this.deliver(
          { label, pid, session: message.session, thread: message.thread, report: { ...message.report, at } },
          message.logPath,
        );
      });
      if (consumes) fs.rmSync(file, { force: true });
    }
    if (consumes && spooled.length > 0)
      writePrivateFile(this.standingFile, JSON.stringify([...this.standing.values()]));
  }

  private deliver(each: Heard, logPath?: string): void {
    const { label, session, thread, report, pid } = each;
    const root = this.rootOf(label);
    if (!root || this.monitor.system.clock.now() - report.at > DAY) return;
    const name = `${label} ${session} ${thread}`;
    this.standing.delete(name);
    this.standing.set(name, each);
    for (const oldest of this.standing.keys())
      if (this.standing.size > MOST_STANDING) this.standing.delete(oldest);

    root.logs.follow(session, thread === MAIN ? logPath : undefined);
    this.monitor.push({
      type: 'evidence',
      ref: { provider: root.provider.id, session },
      root: root.folder,
      evidence: { type: 'hook', thread, report },
    });
    if (pid > 0) root.live.hookRan?.(session, pid, report.at);
  }
}
