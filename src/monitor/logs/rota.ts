/** Goes round a changing collection, a share at a time, so that polling all of it costs little at once. */
export class Rota<T> {
  private place?: Iterator<T>;

  constructor(
    private readonly items: { size: number; values(): Iterator<T> },
    /** How many calls a full round may take. */
    private readonly callsPerRound: number,
    /** A collection this small is covered by every call. */
    private readonly leastShare: number,
  ) {}

  next(): T[] {
    const { size } = this.items;
    const share = Math.min(size, Math.max(this.leastShare, Math.ceil(size / this.callsPerRound)));
    const taken: T[] = [];
    while (taken.length < share) {
      const step = (this.place ??= this.items.values()).next();
      if (step.done) this.place = undefined;
      else taken.push(step.value);
    }
    return taken;
  }
}
