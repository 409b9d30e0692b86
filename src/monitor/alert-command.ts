import { keyOf } from '../core/session';
import { SECOND } from '../core/time-rules';
import { wordsFor } from '../presentation/wording';
import type { Reminder } from '../protocol/snapshot';
import type { Monitor } from './monitor';

const MOST_AT_ONCE = 8;

/** Runs the user's own command on each alert, with the alert as JSON on its input. */
export class AlertCommand {
  /** Why the last run failed. */
  fault?: string;
  private readonly lanes: Promise<void>[] = [];

  constructor(private readonly monitor: Monitor) {
    monitor.subscribe((event) => {
      if (event.type === 'alert') this.alerted(event.reminder);
    });
  }

  private alerted(reminder: Reminder): void {
    const { system, settings, board } = this.monitor;
    const { alertCommand, alertCommandText, alertCommandTimeout } = settings.current;
    const [program, ...args] = alertCommand;
    const view = board.views.get(keyOf(reminder));
    if (!program || !view) return;

    const about = { reason: view.reason, words: wordsFor(view), project: view.project?.name ?? null };
    // A title is made from the conversation, so it counts as its text.
    const text = alertCommandText && { title: view.title, wants: view.wants };
    const alert = {
      type: 'alert',
      at: new Date(system.clock.now()).toISOString(),
      ...reminder,
      ...about,
      ...text,
    };
    const options = { input: `${JSON.stringify(alert)}\n`, timeoutMs: alertCommandTimeout * SECOND };
    const turn = this.lanes.length < MOST_AT_ONCE ? undefined : this.lanes.shift();
    this.lanes.push(
      Promise.resolve(turn).then(async () => {
        const { ok, stderr } = await system.run(program, args, options);
        this.fault = ok ? undefined : stderr;
      }),
    );
  }
}
