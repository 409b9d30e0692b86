/**
 * For a command line that has one of these words, such as `-p|--prompt`, after its program and that program's options.
 * The process table drops quotes, so a word further on may be part of a prompt.
 */
export function hasArgument(program: string, words: string): RegExp {
  return new RegExp(`${program}\\S*( -\\S+( [^- ]\\S*)?)* (${words})([ =]|$)`, 'i');
}
