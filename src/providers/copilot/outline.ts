import type { Provider } from '../provider';

/** A shield. */
export const OUTLINE: Provider['outline'] = {
  path: 'M8 1.6H13Q14.2 1.6 14.2 2.8V7.4Q14.2 11.8 8 14.9Q1.8 11.8 1.8 7.4V2.8Q1.8 1.6 3 1.6Z',
  length: 43.63,
};
