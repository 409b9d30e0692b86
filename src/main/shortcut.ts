import { globalShortcut } from 'electron';

/** The global key for "next". */
export class Shortcut {
  /** Why the chosen keys do nothing. */
  problem?: string;
  private keys?: string;

  constructor(private readonly pressed: () => void) {}

  set(keys: string): void {
    if (keys === this.keys) return;
    this.keys = keys;
    globalShortcut.unregisterAll();
    try {
      const taken = keys !== '' && !globalShortcut.register(keys, this.pressed);
      this.problem = taken
        ? `${keys} is taken by another program, or this desktop allows no global keys`
        : undefined;
    } catch {
      this.problem = `${keys} names a key that does not exist`;
    }
  }
}
