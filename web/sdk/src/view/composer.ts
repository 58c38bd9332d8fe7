import type { Context, Status } from '../protocol.ts';
import { fill, h, iconButton } from './dom.ts';
import { icon } from './icons.ts';

interface ComposerHost {
  say(text: string): void;
  stop(): void;
  saveDraft(text: string): void;
}

/** Safari ends a composition before the Enter that confirms it, and marks that key only by this code. */
const composingKeyCode = 229;

export function isBusy({ phase }: Status): boolean {
  return phase === 'working' || phase === 'reconnecting' || phase === 'stopping';
}

/** The message box. It always accepts text: what is sent during a turn waits for the turn to end. */
export class Composer {
  readonly element: HTMLElement;
  readonly #host: ComposerHost;
  readonly #chips = h('ul', { className: 'chips', ariaLabel: 'What the agent sees of this page' });
  readonly #input = h('textarea', {
    ariaLabel: 'Message',
    placeholder: 'Ask a question or request a change',
    rows: 2,
    dir: 'auto',
    enterKeyHint: 'send',
    oninput: () => this.#draftChanged(),
    onkeydown: (event) => this.#onKey(event),
  });
  readonly #send = iconButton('round primary', 'Send', () => this.#submit(), icon('arrowUp'));
  readonly #stop = iconButton('round', 'Stop', () => this.#onStop(), icon('stop'));

  constructor(draft: string, host: ComposerHost) {
    this.#host = host;
    this.#input.value = draft;
    this.#stop.hidden = true;
    this.element = h(
      'div',
      'composer',
      this.#input,
      h('div', 'composer-bar', this.#chips, this.#stop, this.#send),
    );
    this.#drawSend();
  }

  focus(): void {
    this.#input.focus();
  }

  showChips(chips: Context['chips']): void {
    const drawn = chips.map(({ label, value }) =>
      h('li', { title: `${label}: ${value}` }, h('span', {}, `${label} `), value),
    );
    fill(this.#chips, ...drawn);
  }

  showStatus(status: Status): void {
    this.#stop.hidden = !isBusy(status);
    this.#drawSend();
  }

  /** Takes back a message that was not sent. */
  restore(text: string): void {
    this.#input.value = [this.#input.value, text].filter(Boolean).join('\n');
    this.#draftChanged();
  }

  #onKey(event: KeyboardEvent): void {
    const isComposing = event.isComposing || event.keyCode === composingKeyCode;
    if (event.key !== 'Enter' || event.shiftKey || isComposing) return;
    event.preventDefault();
    this.#submit();
  }

  #onStop(): void {
    this.#host.stop();
    this.focus();
  }

  #submit(): void {
    const text = this.#input.value.trim();
    if (!text) return;
    this.#input.value = '';
    this.#draftChanged();
    this.#host.say(text);
    this.focus();
  }

  #draftChanged(): void {
    this.#host.saveDraft(this.#input.value);
    this.#drawSend();
  }

  #drawSend(): void {
    this.#send.disabled = this.#input.value.trim() === '';
    this.#send.hidden = this.#send.disabled && !this.#stop.hidden;
  }
}
