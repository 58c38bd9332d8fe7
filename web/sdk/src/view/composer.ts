import { type ChatSnapshot, isBusy } from '../chat.ts';
import type { Context } from '../types.ts';
import { iconButton } from './controls.ts';
import { fill, h, part, type ViewHost } from './dom.ts';

/** Safari ends a composition before the Enter that confirms it, and marks that key only by this code. */
const composingKeyCode = 229;

export function isComposing(event: KeyboardEvent): boolean {
  return event.isComposing || event.keyCode === composingKeyCode;
}

/**
 * The composer is the message box. It always accepts text: what is sent during a turn waits for the turn to end.
 */
export class Composer {
  readonly element: HTMLElement;
  readonly #host: ViewHost;
  readonly #say: (text: string) => void;
  readonly #chips = h('ul', 'chips');
  readonly #input = h('textarea', {
    rows: 2,
    dir: 'auto',
    enterKeyHint: 'send',
    oninput: () => this.#onInput(),
    onkeydown: (event) => this.#onKey(event),
  });
  readonly #send: HTMLButtonElement;
  readonly #stop: HTMLButtonElement;
  #context?: Context;

  constructor(host: ViewHost, say: (text: string) => void) {
    const { t } = host;
    this.#host = host;
    this.#say = say;
    this.#input.ariaLabel = t('Message');
    this.#chips.ariaLabel = t('What the agent sees of this page');
    this.#send = part(
      'send',
      iconButton('arrowUp', t('Send'), () => this.#submit(), 'round primary'),
    );
    this.#stop = iconButton('stop', t('Stop'), () => this.#onStop(), 'round');
    const bar = h('div', 'composer-bar', part('chips', this.#chips), this.#stop, this.#send);
    this.element = part('composer', h('div', 'composer', part('input', this.#input), bar));
  }

  focus(): void {
    this.#input.focus();
  }

  draw({ context, draft, status }: ChatSnapshot): void {
    const { t, options, isSupport } = this.#host;
    const placeholder = isSupport ? 'Ask about the docs' : 'Ask a question or request a change';
    this.#input.placeholder = options.placeholder ?? t(placeholder);
    if (this.#input.value !== draft) this.#input.value = draft;
    this.#stop.hidden = !isBusy(status);
    this.#drawSend();

    if (context === this.#context) return;
    this.#context = context;
    const chips = context.chips.map(({ label, value }) =>
      h('li', { title: `${t(label)}: ${value}` }, h('span', {}, `${t(label)} `), h('bdi', {}, value)),
    );
    fill(this.#chips, ...chips);
  }

  #onInput(): void {
    this.#host.chat.setDraft(this.#input.value);
    this.#drawSend();
  }

  #onKey(event: KeyboardEvent): void {
    if (event.key !== 'Enter' || event.shiftKey || isComposing(event)) return;
    event.preventDefault();
    this.#submit();
  }

  #onStop(): void {
    void this.#host.chat.stop();
    this.focus();
  }

  #submit(): void {
    const text = this.#input.value.trim();
    if (!text) return;
    this.#input.value = '';
    this.#onInput();
    this.#say(text);
  }

  #drawSend(): void {
    this.#send.disabled = this.#input.value.trim() === '';
    this.#send.hidden = this.#send.disabled && !this.#stop.hidden;
  }
}
