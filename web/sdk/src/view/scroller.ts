import { h } from './dom.ts';

const nearBottomPixels = 24;
const marginPixels = 12;

/** Follows its content as it grows, but only while the reader is at the bottom. */
export class Scroller {
  readonly element = h('div', { className: 'scroller', tabIndex: 0, onscroll: () => this.#onScroll() });
  readonly #sizes = new ResizeObserver(() => this.#onResize());
  readonly #keptInView: () => Element | undefined;
  #isFollowing = true;
  #readerExpanded = false;
  #lastTop = 0;

  /** Following stops before the start of `keptInView` would scroll out of sight. */
  constructor(content: HTMLElement, keptInView: () => Element | undefined) {
    this.#keptInView = keptInView;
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
    this.#scrollTo(this.element.scrollHeight);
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
    this.#scrollTo(this.#stoppingPoint() ?? this.element.scrollHeight);
    this.#isFollowing = this.#isAtBottom();
  }

  /** Returns where following must stop to keep `keptInView` visible, unless the reader has scrolled past that. */
  #stoppingPoint(): number | undefined {
    const kept = this.#keptInView();
    if (!kept) return undefined;
    const distance = kept.getBoundingClientRect().top - this.element.getBoundingClientRect().top;
    return distance >= 0 ? this.element.scrollTop + Math.max(0, distance - marginPixels) : undefined;
  }

  #scrollTo(top: number): void {
    this.element.scrollTop = top;
    this.#lastTop = this.element.scrollTop;
  }
}
