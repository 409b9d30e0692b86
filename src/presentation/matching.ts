/** Letter case and accents aside. Upper case, as only that makes "ß" and "SS" one. */
export function folded(text: string): string {
  return (
    /[\u0080-\uffff]/.test(text) ? text.normalize('NFKD').replace(/[\u0300-\u036f]/g, '') : text
  ).toUpperCase();
}

export function wordsOf(query: string): string[] {
  return [...new Set(folded(query).split(/\s+/).filter(Boolean))];
}
