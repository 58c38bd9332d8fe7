import type { JsonObject } from './types.ts';

const mostSelectedCharacters = 2000;

function titleOf(heading: Element | null | undefined): string | undefined {
  return heading?.textContent?.replace(/^[\s#]+|[\s#\u200b]+$/g, '') || undefined;
}

/** Returns the last heading that has passed the upper third of the window. */
function headingInView(): Element | undefined {
  const headings = [...document.querySelectorAll(':is(main, article) :is(h1, h2, h3)')];
  const shown = headings.filter((heading) => heading.checkVisibility());
  return shown.findLast((heading) => heading.getBoundingClientRect().top < innerHeight / 3) ?? shown[0];
}

/** What is typed in a field is not the page's text, and may be private. */
function selectedText(): string {
  if (document.activeElement?.matches('input, textarea')) return '';
  return String(getSelection()).trim().slice(0, mostSelectedCharacters);
}

/** Reads the page around the docs widget, to answer getSupportPageContext. */
export class SupportPage {
  #selection = selectedText();

  constructor(chat: HTMLElement, signal: AbortSignal, onChange: () => void) {
    const read = (): void => {
      // Typing a question ends the page's selection, which is often what the question is about.
      if (chat.matches(':focus-within, :active')) return;
      this.#selection = selectedText();
    };
    document.addEventListener('selectionchange', read, { signal });
    chat.addEventListener('focusin', onChange, { signal });
  }

  context(): JsonObject {
    return {
      route: location.pathname + location.search,
      locale: document.documentElement.lang || navigator.language,
      pageKind: document.querySelector('article') ? 'docs' : 'marketing',
      title: titleOf(document.querySelector('h1')) ?? document.title,
      heading: titleOf(headingInView()),
      selection: this.#selection || undefined,
    };
  }
}
