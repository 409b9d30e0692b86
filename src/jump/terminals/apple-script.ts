import fs from 'node:fs';
import path from 'node:path';
import { writePrivateFile } from '../../system/private-files';
import type { Tools } from '../session-process';
import type { Step } from '../terminal';

/** Long enough for the user to answer the system's question. */
const CONSENT_PATIENCE_MS = 60_000;

/** Scripts one macOS app. Values reach the script as arguments, never as part of its text. */
export class Scripted {
  constructor(
    private readonly name: string,
    private readonly bundle: string,
  ) {}

  /** On the user's click. The body returns "ok" once it has selected the session's place. */
  async focus(body: string, args: string[], reached: Step['reached'], tools: Tools): Promise<Step> {
    const { ok, stdout, stderr } = await tools.run('/usr/bin/osascript', this.command(body, args), {
      timeoutMs: CONSENT_PATIENCE_MS,
    });
    const refused = stderr.includes('-1743');
    const explained = this.consent(tools) === 'refused';
    if (ok || refused) writePrivateFile(this.consentFile(tools), ok ? 'granted' : 'refused');
    if (ok && stdout.trim() === 'ok') return { reached, raised: true };
    const note = `macOS did not let Turnlight select the tab. Allow it to control ${this.name} in System Settings, under Privacy & Security, Automation.`;
    return { reached: 'nothing', note: refused && !explained ? note : undefined };
  }

  /** In the background, and so only once a click has been allowed. */
  async ask(body: string, tools: Tools): Promise<string | undefined> {
    if (this.consent(tools) !== 'granted') return undefined;
    const { ok, stdout, stderr } = await tools.run('/usr/bin/osascript', this.command(body, []));
    // A time-out is the system's question, up again as a grant has lapsed.
    if (/-1743|did not end/.test(stderr)) fs.rmSync(this.consentFile(tools), { force: true });
    return (ok && stdout.trim()) || undefined;
  }

  /** The first line keeps a jump from launching a terminal that is closed. */
  private command(body: string, args: string[]): string[] {
    const app = `application id "${this.bundle}"`;
    return [
      '-e',
      `on run argv\nif ${app} is not running then return ""\ntell ${app}\n${body}\nend tell\nend run`,
      '--',
      ...args,
    ];
  }

  private consentFile({ places }: Tools): string {
    // macOS grants it to whoever started us: the app itself, or the terminal that runs the command.
    const asker = places.env.__CFBundleIdentifier?.replace(/[^\w.-]/g, '') ?? 'none';
    return path.join(places.data, 'automation', `${asker}+${this.bundle}`);
  }

  private consent(tools: Tools): string | undefined {
    return tools.files.readText(this.consentFile(tools));
  }
}
