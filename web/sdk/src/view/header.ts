import type { ChatSnapshot } from '../chat.ts';
import { iconButton } from './controls.ts';
import { fill, h, part, type ViewHost } from './dom.ts';

export type SheetName = 'search' | 'debug' | 'history';

function modelBadge(model: string, { t }: ViewHost): HTMLElement {
  if (model !== 'planner') return h('span', { className: 'model', title: model }, model.replace(/^[\w-]+:/, ''));
  const title = t('A rule-based planner that works offline. It is not a language model.');
  return h('span', { className: 'model', title }, t('Built-in planner'));
}

export class Header {
  readonly element: HTMLElement;
  readonly #host: ViewHost;
  readonly #title = h('div', 'title');
  readonly #toggles: Record<SheetName, HTMLElement>;
  #drawnFor = '';

  constructor(host: ViewHost, toggleSheet: (name: SheetName) => void, newChat: () => void) {
    const { t, close } = host;
    this.#host = host;
    this.#toggles = {
      search: iconButton('search', t('Search the docs'), () => toggleSheet('search')),
      debug: iconButton('debug', t('Debug'), () => toggleSheet('debug')),
      history: iconButton('clock', t('History'), () => toggleSheet('history')),
    };
    const buttons = [iconButton('plus', t('New chat'), newChat), close && iconButton('cross', t('Close'), close)];
    this.element = part('header', h('div', 'header', this.#title, ...Object.values(this.#toggles), ...buttons));
  }

  draw({ info, status }: ChatSnapshot, openSheet: SheetName | undefined): void {
    const { options, t, isSupport } = this.#host;
    this.#toggles.search.hidden = !isSupport;
    this.#toggles.debug.hidden = !options.debug;
    this.#toggles.history.hidden = !info?.history;
    for (const [name, toggle] of Object.entries(this.#toggles)) toggle.ariaExpanded = String(name === openSheet);

    const heading = options.heading ?? info?.name ?? t('Assistant');
    const model = status.model ?? info?.model;
    // A customer's users should know that no language model answers, but not which one does.
    const isNamed = model === 'planner' || options.dashboard !== undefined;
    const drawnFor = JSON.stringify([heading, model, isNamed]);
    if (drawnFor === this.#drawnFor) return;
    this.#drawnFor = drawnFor;
    fill(this.#title, h('h2', {}, heading), model !== undefined && isNamed && modelBadge(model, this.#host));
  }
}
