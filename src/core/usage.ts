export interface Tokens {
  /** Everything the model read and wrote, cached or not. */
  total: number;
  cached: number;
  output: number;
}

export interface LimitWindow {
  /** Which allowance, where there are several: a model's own, for one. */
  name?: string;
  usedPercent: number;
  minutes?: number;
  resetsAt?: number;
}

export const NO_TOKENS: Tokens = { total: 0, cached: 0, output: 0 };

export function addTokens(a: Tokens, b: Tokens): Tokens {
  return { total: a.total + b.total, cached: a.cached + b.cached, output: a.output + b.output };
}
