import { Notification } from 'electron';
import type { Run } from '../system/run';
import { asset } from './assets';
import type { Wording } from './notices';
import { MAC_SOUNDS, play } from './sounds';

export interface Responses {
  clicked(): void;
  buttons?: { text: string; pressed(): void }[];
}

const REMARK_MS = 5000;
const mac = process.platform === 'darwin';

/** Linux daemons read the body as markup. */
function plain(text: string): string {
  if (process.platform !== 'linux') return text;
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
}

/** Shows native notifications, and holds each until it is withdrawn: a collected one loses its handlers. */
export class Notifier {
  /** Why the system refused the last one. */
  refusal?: string;
  private readonly shown = new Map<Notification, readonly string[]>();

  constructor(private readonly run: Run) {}

  /** Takes the place of any that is about one of the same reminders. */
  show(wording: Wording, reminders: readonly string[], responses: Responses): void {
    this.withdraw((ids) => ids.some((id) => reminders.includes(id)));
    const notification = this.create(wording, responses);
    if (notification) this.shown.set(notification, reminders);
  }

  /** One that is about no reminder, and goes by itself. */
  remark(wording: Wording, responses: Responses): void {
    const notification = this.create(wording, responses);
    setTimeout(() => notification?.close(), REMARK_MS);
  }

  keepOnly(reminders: ReadonlySet<string>): void {
    this.withdraw((ids) => !ids.some((id) => reminders.has(id)));
  }

  private withdraw(isOver: (reminders: readonly string[]) => boolean): void {
    for (const [notification, reminders] of this.shown) {
      if (!isOver(reminders)) continue;
      notification.close();
      this.shown.delete(notification);
    }
  }

  private create(
    { title, body, state, sound }: Wording,
    { buttons = [], ...responses }: Responses,
  ): Notification | undefined {
    this.refusal = Notification.isSupported() ? undefined : 'this desktop has no notification service';
    if (this.refusal) return undefined;
    const notification = new Notification({
      title,
      body: plain(body),
      silent: !(mac && sound),
      // macOS shows the app's own icon. Where the system has no buttons, they are left out.
      ...(mac ? { sound: sound && MAC_SOUNDS[sound] } : { icon: asset(`logos/sign-${state}-large.png`) }),
      actions: buttons.map(({ text }) => ({ type: 'button', text })),
    });
    notification.on('click', () => {
      // Some Linux daemons leave it up, and once this handler returns Electron can no longer close it.
      if (process.platform === 'linux') notification.close();
      responses.clicked();
    });
    notification.on('action', ({ actionIndex }) => buttons[actionIndex]?.pressed());
    notification.on('failed', (_event, error) => {
      this.refusal = error;
      // macOS refuses an Electron from npm, which is not signed. The sound at least gets through.
      if (sound && mac) void play(sound, this.run);
    });
    notification.show();
    if (sound && !mac) void play(sound, this.run);
    return notification;
  }
}
