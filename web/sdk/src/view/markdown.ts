import { Lexer, type MarkedToken, type Token, type Tokens } from 'marked';
import { copyButton, link } from './controls.ts';
import { type Child, h, part, type TextHost } from './dom.ts';

const mostMarksInBlock = 400;

/** The lexer's time grows with the square of a block's emphasis marks, so past a limit they stay as typed. */
class BoundedLexer extends Lexer {
  override inlineTokens(text: string, tokens: Token[] = []): Token[] {
    if ((text.match(/[*_~]/g)?.length ?? 0) <= mostMarksInBlock) return super.inlineTokens(text, tokens);
    tokens.push({ type: 'text', raw: text, text });
    return tokens;
  }
}

function lex(text: string): Token[] {
  try {
    return new BoundedLexer({ gfm: true, breaks: true }).lex(text);
  } catch {
    // Quotes nested thousands deep overflow its stack.
    return [{ type: 'text', raw: text, text }];
  }
}

/**
 * The lexer resolves references by number, and leaves those by name to the browser. Its parser of subtitles knows
 * all of HTML's names and, unlike its parser of HTML, needs no Trusted Types policy.
 */
function resolveNames(text: string): string {
  return text.replace(/&\w+;/g, (reference) => {
    const resolved = new VTTCue(0, 0, reference).getCueAsHTML().textContent;
    // No name stands for more than two code units. A longer result matched only a prefix, as "&not" in "&notes;".
    return resolved && resolved.length <= 2 ? resolved : reference;
  });
}

function renderAll(tokens: Token[], host: TextHost): Child[] {
  return tokens.map((token) => render(token as MarkedToken, host));
}

function renderTable({ header, rows }: Tokens.Table, host: TextHost): HTMLElement {
  const row = (cells: Tokens.TableCell[], tag: 'th' | 'td'): HTMLElement =>
    h(
      'tr',
      {},
      ...cells.map((cell) => h(tag, cell.align === 'right' ? 'numeric' : '', ...renderAll(cell.tokens, host))),
    );
  const table = h(
    'table',
    {},
    h('thead', {}, row(header, 'th')),
    h('tbody', {}, ...rows.map((cells) => row(cells, 'td'))),
  );
  return h('div', { className: 'table-scroll', tabIndex: 0 }, table);
}

function render(token: MarkedToken, host: TextHost): Child {
  const inner = 'tokens' in token && token.tokens ? renderAll(token.tokens, host) : [];
  switch (token.type) {
    case 'paragraph':
      return h('p', {}, ...inner);
    case 'heading':
      // The page owns the first two levels.
      return h('h3', {}, ...inner);
    case 'blockquote':
    case 'strong':
    case 'em':
    case 'del':
    case 'br':
    case 'hr':
      return h(token.type, {}, ...inner);
    case 'list': {
      const items = renderAll(token.items, host);
      return token.ordered ? h('ol', { start: Number(token.start) }, ...items) : h('ul', {}, ...items);
    }
    case 'list_item':
      return h('li', {}, ...inner);
    case 'code':
      return h(
        'div',
        'code',
        h('pre', { tabIndex: 0 }, h('code', {}, token.text)),
        copyButton('Copy code', () => token.text, host),
      );
    case 'codespan':
      return h('code', {}, token.text);
    case 'table':
      return renderTable(token, host);
    case 'link':
      // The server vets links, but cannot tell that a word will turn out to be a mail address.
      return token.href === `mailto:${token.raw}` ? token.raw : link(token.href, host, ...inner);
    case 'text':
      return inner.length > 0 ? h('span', {}, ...inner) : resolveNames(token.text);
    // Loading an image would let a model send data to any address.
    case 'image':
    case 'escape':
      return token.text;
    case 'space':
    case 'def':
      return undefined;
    // Raw HTML is shown as the text that it is.
    default:
      return token.raw;
  }
}

/** Draws Markdown as it streams in. Finished blocks are drawn once; only the last ones are read again. */
export class Markdown {
  readonly element = part('answer', h('div', { className: 'markdown', dir: 'auto' }));
  readonly #host: TextHost;
  #tail = '';
  #tailNodes: ChildNode[] = [];
  #text = '';

  constructor(host: TextHost) {
    this.#host = host;
  }

  update({ text }: { text: string }): void {
    if (text === this.#text) return;
    if (!text.startsWith(this.#text)) {
      this.element.replaceChildren();
      this.#text = '';
      this.#tail = '';
    }
    this.#tail += text.slice(this.#text.length);
    this.#text = text;
    const tokens = lex(this.#tail);
    // The block before the last is still open too: "2" after a list may yet become its next item.
    const blockStarts = tokens.flatMap((token, index) => (token.type === 'space' ? [] : [index]));
    const open = tokens.splice(blockStarts.at(-2) ?? 0);
    if (tokens.length > 0) this.#tail = open.map((token) => token.raw).join('');

    for (const node of this.#tailNodes) node.remove();
    this.element.append(...this.#nodesOf(tokens));
    this.#tailNodes = this.#nodesOf(open);
    this.element.append(...this.#tailNodes);
  }

  #nodesOf(tokens: Token[]): ChildNode[] {
    return [...h('div', {}, ...renderAll(tokens, this.#host)).childNodes];
  }
}

/** Draws a model's text outside a chat. Its links were meant for another person and site, so only docs open. */
export function renderMarkdown(text: string): HTMLElement {
  const markdown = new Markdown({ options: {}, t: (words) => words, announce: () => {} });
  markdown.update({ text });
  for (const anchor of markdown.element.querySelectorAll('a')) {
    if (anchor.href.startsWith(`${location.origin}/docs/`)) continue;
    anchor.replaceWith(h('u', { title: anchor.href }, anchor.textContent));
  }
  return markdown.element;
}
