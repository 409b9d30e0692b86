import { Marked, type MarkedToken, type Token } from 'marked';

/** For a tokenizer of marked's, `false` means "apply your own rule", and `undefined` means "this is not one". */
const onlyWith = (mark: RegExp) => (text: string) => (mark.test(text) ? false : undefined);

/**
 * The patterns for quotes, underlined headings and HTML take 50 ms to compile, in one piece, and few answers need them.
 * So each is tried only on a block that has its mark. The search for an underline is bounded, as it runs for every block.
 */
const markdownReader = new Marked({
  tokenizer: {
    blockquote: onlyWith(/^\s*>/),
    lheading: onlyWith(/^(?:.+\n){1,20}[ \t]*[=-]+[ \t]*(?:\n|$)/),
    html: onlyWith(/^\s*</),
  },
});

function textOf(token: MarkedToken): string {
  switch (token.type) {
    case 'list':
      return `${token.items.map((item) => joined(item.tokens).trim()).join('\n')}\n`;
    case 'table': {
      const rows = [token.header, ...token.rows];
      return rows.map((cells) => `${cells.map((cell) => joined(cell.tokens)).join(' · ')}\n`).join('');
    }
    case 'paragraph':
    case 'heading':
    case 'blockquote':
      return `${joined(token.tokens)}\n`;
    case 'code':
      return `${token.text}\n`;
    case 'space':
    case 'br':
    case 'hr':
      return '\n';
    case 'checkbox':
    case 'def':
      return '';
    default:
      return 'tokens' in token && token.tokens ? joined(token.tokens) : token.text;
  }
}

function joined(tokens: Token[]): string {
  const texts = (tokens as MarkedToken[]).map((token) =>
    // A list may follow its item's text with no line break of its own.
    token.type === 'list' ? `\n${textOf(token)}` : textOf(token),
  );
  return texts.join('');
}

/** An agent's Markdown without its marks, for a place that shows only a line or two. */
export function plainText(markdown: string): string {
  try {
    return joined(markdownReader.lexer(markdown)).trim();
  } catch {
    // Nesting deep enough to overflow the stack.
    return markdown;
  }
}
