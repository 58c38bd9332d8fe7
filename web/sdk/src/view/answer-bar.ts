import type { TextMessage } from '../types.ts';
import { copyButton, iconButton, link, resolveLink } from './controls.ts';
import { type Child, fill, h, part, type ViewHost } from './dom.ts';

function withoutSection(address: string): string {
  return address.replace(/#.*/, '');
}

function fetchedPages(host: ViewHost): string[] {
  return host.chat.getSnapshot().entries.flatMap((entry) => {
    const address = entry.kind === 'step' && entry.docsPage && resolveLink(entry.docsPage, host);
    return address ? withoutSection(address.href) : [];
  });
}

/** Numbers an answer's links to pages that the agent has read, and lists each address once. */
function sourceList(answer: HTMLElement, host: ViewHost): Child[] {
  const fetched = fetchedPages(host);
  const addresses: string[] = [];
  const items: HTMLElement[] = [];
  for (const citation of answer.querySelectorAll('a')) {
    if (!fetched.includes(withoutSection(citation.href))) continue;
    if (!addresses.includes(citation.href)) {
      addresses.push(citation.href);
      items.push(h('li', {}, link(citation.href, host, citation.textContent)));
    }
    citation.dataset.source = String(addresses.indexOf(citation.href) + 1);
  }
  if (items.length === 0) return [];
  const name = host.t('Sources');
  return [
    h('div', 'caption', name),
    part('sources', h('ol', { className: 'sources', ariaLabel: name }, ...items)),
  ];
}

/** Draws what follows a finished turn: its sources, and buttons to copy, rate or retry its answer. */
export class AnswerBar {
  readonly element = h('div', 'answer-bar');
  readonly #host: ViewHost;
  readonly #retry: HTMLElement;
  readonly #thumbs = new Map<TextMessage['rating'], HTMLElement>();
  #drawnFor?: string;

  constructor(host: ViewHost, retry: () => void) {
    this.#host = host;
    this.#retry = iconButton('retry', host.t('Retry'), retry);
  }

  /** A turn that ended with a card, or was stopped early, has no answer. */
  update(answer: TextMessage | undefined, drawn: HTMLElement | undefined, canRetry: boolean): void {
    // Retry may bring the same words in another message.
    const drawnFor = `${answer?.id}:${answer?.text}`;
    if (drawnFor !== this.#drawnFor) this.#draw(answer, drawn);
    this.#drawnFor = drawnFor;
    this.#retry.hidden = !canRetry;
    this.element.hidden = !answer && !canRetry;
    for (const [rating, thumb] of this.#thumbs) thumb.ariaPressed = String(rating === answer?.rating);
  }

  #draw(answer: TextMessage | undefined, drawn: HTMLElement | undefined): void {
    const host = this.#host;
    const actions = part(
      'actions',
      h('div', 'answer-actions', answer && copyButton('Copy answer', () => answer.text, host)),
    );
    this.#thumbs.clear();
    if (answer && !host.options.url) {
      const rate = (rating: 'up' | 'down') => (): Promise<void> =>
        host.chat.rate(answer.id, rating).catch((error: Error) => host.announce(error.message));
      this.#thumbs.set('up', iconButton('thumbUp', host.t('Good answer'), rate('up')));
      this.#thumbs.set('down', iconButton('thumbDown', host.t('Bad answer'), rate('down')));
    }
    actions.append(...this.#thumbs.values(), this.#retry);
    fill(this.element, ...(drawn && host.isSupport ? sourceList(drawn, host) : []), actions);
  }
}
