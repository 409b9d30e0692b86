import { Notification } from 'electron';
import type { State } from '../core/states';
import { asset } from './assets';

export interface Banner {
  /** It is withdrawn when the last of these is. */
  reminders: string[];
  title: string;
  body: string;
  state: State;
  clicked(): void;
}

/** Linux daemons read the body as markup. */
function plain(text: string): string {
  if (process.platform !== 'linux') return text;
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
}

/** Shows native notifications, and holds each until its reminder is gone: a collected one loses its handlers. */
export class Notifier {
  private readonly shown = new Map<Notification, Banner>();

  show(banner: Banner): void {
    if (!Notification.isSupported()) return;
    const notification = new Notification({
      title: banner.title,
      body: plain(banner.body),
      // macOS shows the app's own icon.
      ...(process.platform !== 'darwin' && { icon: asset(`logos/sign-${banner.state}-large.png`) }),
    });
    notification.on('click', () => banner.clicked());
    this.shown.set(notification, banner);
    notification.show();
  }

  keepOnly(reminders: ReadonlySet<string>): void {
    for (const [notification, banner] of this.shown) {
      if (banner.reminders.some((id) => reminders.has(id))) continue;
      notification.close();
      this.shown.delete(notification);
    }
  }
}
