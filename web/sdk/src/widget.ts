// The element loads this file on first use. It holds the chat itself, in a floating window or in place.
import { Chat } from './chat.ts';
import type { HeadlessOptions } from './driver.ts';
import type { ChatStorage } from './storage.ts';
import approval from './styles/approval.css?inline';
import cards from './styles/cards.css?inline';
import { constructSheet } from './styles/construct.ts';
import log from './styles/log.css?inline';
import panel from './styles/panel.css?inline';
import theme from './styles/theme.css?inline';
import frame from './styles/window.css?inline';
import { supportAgentId } from './support-agent.ts';
import { SupportPage } from './support-page.ts';
import type { ChatOptions, JsonObject } from './types.ts';
import { Announcer } from './view/announcer.ts';
import { h, part, type ViewHost } from './view/dom.ts';
import { Panel } from './view/panel.ts';

interface WidgetHost {
  element: HTMLElement;
  root: ShadowRoot;
  /** The element changes this object, and then calls `update`. */
  options: ChatOptions;
  storage: ChatStorage;
  close(): void;
}

const sheet = constructSheet(theme, frame, panel, log, cards, approval);
const fillsParent = constructSheet(':host { height: 100%; min-height: 0 }');
const phone = matchMedia('(width < 640px)');
const mostRecordedEvents = 500;

export class Widget {
  readonly #host: WidgetHost;
  readonly #chat: Chat;
  readonly #support?: SupportPage;
  readonly #announcer = new Announcer();
  readonly #events: JsonObject[] = [];
  readonly #lifetime = new AbortController();
  #frame?: HTMLElement;
  #panel?: Panel;
  /** This records the options that the panel was built for. */
  #builtFor = '';

  constructor(host: WidgetHost) {
    const { element, options } = host;
    const { signal } = this.#lifetime;
    this.#host = host;
    if (options.agentId === supportAgentId) {
      this.#support = new SupportPage(element, signal, () => this.#chat.update());
    }
    this.#chat = new Chat(() => this.#chatOptions(), host.storage);
    element.append(this.#announcer.element);
    phone.addEventListener('change', () => this.update(), { signal });
  }

  update(): void {
    const { mode, labels, open } = this.#host.options;
    const builtFor = JSON.stringify([mode === 'inline', labels]);
    if (builtFor !== this.#builtFor) this.#build();
    this.#builtFor = builtFor;
    this.#chat.update();
    this.#panel?.draw();

    // Where the chat fills the screen, the page behind it must be out of the keyboard's reach.
    const dialog = this.#frame;
    if (!(dialog instanceof HTMLDialogElement)) return;
    if (!open || dialog.matches(':modal') !== phone.matches) dialog.close();
    if (!open) return;
    if (phone.matches) dialog.showModal();
    // Unlike `show`, this leaves the focus where it is.
    else dialog.open = true;
  }

  send(text: string): void {
    void this.#chat.send(text);
  }

  focus(): void {
    this.#panel?.focus();
  }

  destroy(): void {
    this.#lifetime.abort();
    this.#takeDown();
    this.#chat.close();
    this.#announcer.element.remove();
  }

  #chatOptions(): HeadlessOptions {
    const { options } = this.#host;
    return {
      ...options,
      renderers: options.renderers ?? !(options.url || this.#support),
      appContext: this.#support ? { ...this.#support.context(), ...options.appContext } : options.appContext,
      onEvent: options.debug ? (event) => this.#record(event) : undefined,
    };
  }

  #record(event: JsonObject): void {
    if (this.#events.push(event) > mostRecordedEvents) this.#events.shift();
  }

  #takeDown(): void {
    this.#panel?.destroy();
    this.#frame?.remove();
  }

  #build(): void {
    const { element, root, options, close } = this.#host;
    const isFloating = options.mode !== 'inline';
    const view: ViewHost = {
      chat: this.#chat,
      options,
      element,
      events: this.#events,
      isSupport: this.#support !== undefined,
      close: isFloating ? close : undefined,
      announce: (text) => this.#announcer.say(text),
      t: (text, value = '') => {
        const { labels = {} } = options;
        return ((Object.hasOwn(labels, text) && labels[text]) || text).replace('{}', () => String(value));
      },
    };
    this.#takeDown();
    this.#panel = new Panel(view);
    const contents = [this.#panel.element, h('slot', 'announcements')];
    const oncancel = (event: Event): void => {
      event.preventDefault();
      close();
    };
    this.#frame = isFloating
      ? part('window', h('dialog', { className: 'window', ariaLabel: view.t('Chat'), oncancel }, ...contents))
      : h('div', 'inline', ...contents);
    // The first sheet is the launcher's.
    root.adoptedStyleSheets = [
      ...root.adoptedStyleSheets.slice(0, 1),
      sheet,
      ...(isFloating ? [] : [fillsParent]),
    ];
    root.append(this.#frame);
  }
}
