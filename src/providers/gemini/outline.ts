import type { Provider } from '../provider';

/** A leaf. */
export const OUTLINE: Provider['outline'] = {
  path: 'M8 1.5H13.7Q14.5 1.5 14.5 2.3V8Q14.1 14.1 8 14.5H2.3Q1.5 14.5 1.5 13.7V8Q1.9 1.9 8 1.5Z',
  length: 45.92,
};
