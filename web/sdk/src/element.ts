import { Driver } from './driver.ts';
import { Memory } from './memory.ts';
import { chatStyles } from './styles/sheets.ts';
import type { ChatOptions, DashboardHost, FrontendTool, JsonObject } from './types.ts';
import { Announcer } from './view/announcer.ts';
import { Panel } from './view/panel.ts';

const attributes = {
  'agent-id': 'agentId',
  'api-key': 'apiKey',
  'service-url': 'serviceUrl',
  'app-session-key': 'appSessionKey',
  heading: 'heading',
  model: 'model',
} as const;

const properties = [
  ...Object.values(attributes),
  ...(['appContext', 'frontendTools', 'suggestions', 'dashboard'] as const),
];

interface Chat {
  /** Whose chat it is. When this changes, nothing of the chat is kept. */
  identity: string;
  driver: Driver;
  panel: Panel;
}

export class McpStackChatElement extends HTMLElement implements ChatOptions {
  static readonly observedAttributes = Object.keys(attributes);

  declare agentId: string;
  declare apiKey?: string;
  declare serviceUrl?: string;
  declare appSessionKey?: string;
  declare appContext?: JsonObject;
  declare frontendTools?: Record<string, FrontendTool>;
  declare suggestions?: string[];
  declare heading?: string;
  declare model?: string;
  declare dashboard?: DashboardHost;

  readonly #root = this.attachShadow({ mode: 'open' });
  readonly #values = new Map<string, unknown>();
  readonly #announcer = new Announcer();
  #chat?: Chat;
  #updateIsDue = false;

  static {
    for (const name of properties) {
      Object.defineProperty(McpStackChatElement.prototype, name, {
        get(this: McpStackChatElement) {
          return this.#values.get(name);
        },
        set(this: McpStackChatElement, value: unknown) {
          // Frameworks unset a property with null or "".
          this.#values.set(name, value || undefined);
          this.#scheduleUpdate();
        },
      });
    }
  }

  constructor() {
    super();
    this.#root.adoptedStyleSheets = [chatStyles()];
    // A property that was set before the element was defined hides its accessor.
    for (const name of properties.filter((each) => Object.hasOwn(this, each))) {
      const value = this[name];
      Reflect.deleteProperty(this, name);
      Reflect.set(this, name, value);
    }
  }

  connectedCallback(): void {
    this.#scheduleUpdate();
  }

  disconnectedCallback(): void {
    this.#scheduleUpdate();
  }

  attributeChangedCallback(name: keyof typeof attributes, _before: string | null, value: string | null): void {
    this[attributes[name]] = value ?? '';
  }

  /** Moves the keyboard focus to the message box. */
  override focus(): void {
    this.#chat?.panel.focus();
  }

  /** Waits a microtask, so that properties set together, or a move in the document, count as one change. */
  #scheduleUpdate(): void {
    if (this.#updateIsDue) return;
    this.#updateIsDue = true;
    queueMicrotask(() => {
      this.#updateIsDue = false;
      this.#update();
    });
  }

  #update(): void {
    const identity = JSON.stringify([this.serviceUrl, this.agentId, this.appSessionKey]);
    const isLive = this.isConnected && Boolean(this.agentId);
    if (!isLive || this.#chat?.identity !== identity) this.#close();
    if (!isLive) return;

    this.#chat ??= this.#open(identity, new Memory(this));
    this.#chat.panel.setHeader(this.heading, this.model);
    this.#chat.driver.configure();
  }

  #open(identity: string, memory: Memory): Chat {
    const panel = new Panel(memory.value.draft ?? '', {
      act: (action) => driver.act(action),
      saveDraft: (draft) => memory.update({ draft }),
      announce: (text) => this.#announcer.say(text),
      newChat: () => this.#startOver(memory),
      navigate: (route) => {
        if (!this.dashboard || !driver.isDashboardRoute(route)) return false;
        void this.dashboard.navigate(route);
        return true;
      },
    });
    this.#root.replaceChildren(panel.element, document.createElement('slot'));
    this.append(this.#announcer.element);
    const driver: Driver = new Driver(this, memory, (patch) => panel.apply(patch));
    return { identity, driver, panel };
  }

  #close(): void {
    this.#chat?.driver.close();
    this.#chat?.panel.destroy();
    this.#chat = undefined;
    this.#announcer.say('');
  }

  #startOver(memory: Memory): void {
    this.#chat?.driver.act({ type: 'stop' });
    this.#close();
    memory.update({ saved: undefined });
    this.#update();
    this.focus();
  }
}
