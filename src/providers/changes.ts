/** Remembers what was last reported under each name, so that a poll repeats nothing. */
export class Changes {
  private readonly last = new Map<string, string>();

  isNew(name: string, value: unknown): boolean {
    const text = JSON.stringify(value ?? null);
    if (this.last.get(name) === text) return false;
    this.last.set(name, text);
    return true;
  }

  forget(name: string): void {
    this.last.delete(name);
  }
}
