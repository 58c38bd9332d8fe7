import { h } from './dom.ts';

const lingerMs = 5000;

/** Keeps a live region for screen readers. It belongs in the light DOM, as some miss one inside a shadow root. */
export class Announcer {
  readonly element = h('div', { ariaLive: 'polite' });
  #clearing?: ReturnType<typeof setTimeout>;

  say(text: string): void {
    clearTimeout(this.#clearing);
    this.element.textContent = text;
    // Otherwise someone reading through the page would meet the answer twice.
    if (text) this.#clearing = setTimeout(() => this.say(''), lingerMs);
  }
}
