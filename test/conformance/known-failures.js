/** What Turnlight gets wrong, with hooks and without. One that passes fails the run until it is taken out. */
export const KNOWN_FAILURES = [];
