/** Prints each result as it comes, and counts them. A run passes if exactly the `known` names fail. */
export class Tally {
  counts = { ok: 0, known: 0, FAIL: 0, FIXED: 0 };

  constructor(known = []) {
    this.known = known;
  }

  /** `broken`: it could not be played to its end, which the list never excuses. */
  report = ({ name, about, faults, broken }) => {
    const listed = this.known.includes(name);
    if (faults.length === 0 && listed)
      this.#print('FIXED', name, ['Take it out of test/conformance/known-failures.js.']);
    else if (faults.length === 0) this.#print('ok', name, []);
    else if (listed && !broken) this.#print('known', name, faults);
    else this.#print('FAIL', name, about ? [about, ...faults] : faults);
  };

  #print(verdict, name, details) {
    this.counts[verdict] += 1;
    console.log([`${verdict.padEnd(5)} ${name}`, ...details].join('\n        '));
  }

  /** Prints the totals, and returns whether the run has passed. */
  close() {
    const { ok, known, FAIL, FIXED } = this.counts;
    console.log(
      `passed ${ok}, known failures ${known}, new failures ${FAIL}, fixed but still listed ${FIXED}`,
    );
    return ok + known > 0 && FAIL + FIXED === 0;
  }
}
