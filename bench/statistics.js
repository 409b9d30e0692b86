export function percentile(values, share) {
  return values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(values.length * share))];
}

export const median = (values) => percentile(values, 0.5);
export const ms = (value) => `${value.toFixed(value < 10 ? 1 : 0)} ms`;

/** One row of the table. `met` is left out for a figure with no goal. */
export function report(figure, ours, baseline, goal = '', met = undefined) {
  const verdict = met === undefined ? '' : met ? 'met' : 'missed';
  console.log(`| ${[figure, ours, baseline, goal, verdict].join(' | ')} |`);
}
