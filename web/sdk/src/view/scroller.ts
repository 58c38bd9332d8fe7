import { h } from './dom.ts';

const nearBottomPixels = 24;

/** Follows its content as it grows, but only while the reader is at the bottom. */
export class Scroller {
  readonly element = h('div', { className: 'scroller', tabIndex: 0, onscroll: () => this.#onScroll() });
  readonly #sizes = new ResizeObserver(() => this.#onResize());
  #isFollowing = true;
  #readerExpanded = false;
  #lastTop = 0;

  constructor(content: HTMLElement) {
    this.element.append(content);
    this.#sizes.observe(content);
    this.#sizes.observe(this.element);
    this.element.addEventListener('click', ({ target }) => {
      this.#readerExpanded = target instanceof Element && target.closest('summary') !== null;
    });
  }

  follow(): void {
    this.#isFollowing = true;
    this.#readerExpanded = false;
    this.#onResize();
  }

  destroy(): void {
    this.#sizes.disconnect();
  }

  #isAtBottom(): boolean {
    const { scrollHeight, scrollTop, clientHeight } = this.element;
    return scrollHeight - scrollTop - clientHeight < nearBottomPixels;
  }

  #onScroll(): void {
    // Content may grow between a scroll and its event, so only moving up counts as leaving.
    if (this.#isAtBottom()) this.#isFollowing = true;
    else if (this.element.scrollTop < this.#lastTop) this.#isFollowing = false;
    this.#lastTop = this.element.scrollTop;
  }

  #onResize(): void {
    // What the reader has just opened should stay under the pointer.
    if (this.#readerExpanded) this.#isFollowing = this.#isAtBottom();
    this.#readerExpanded = false;
    if (!this.#isFollowing) return;
    this.element.scrollTop = this.element.scrollHeight;
    this.#lastTop = this.element.scrollTop;
  }
}
