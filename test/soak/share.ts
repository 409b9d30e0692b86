import { inject } from 'vitest';

/** Whether this is `npm run test:soak`, which repeats in full the files that vitest.config.js names. */
export const SOAKING = inject('soaking') === true;

/** Every `step`th case from `first` on, and in the soak all of them. */
export const shareOf = (cases, step, first = 0) =>
  cases.filter((_, index) => SOAKING || index % step === first);
