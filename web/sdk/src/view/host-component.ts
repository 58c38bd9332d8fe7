import type { Step, ToolRenderer } from '../types.ts';
import type { Card } from './cards.ts';
import { h, type ViewHost } from './dom.ts';
import { parseLoosely } from './format.ts';

let slotCount = 0;

export function rendererFor(name: string, { options }: ViewHost): ToolRenderer | undefined {
  const { toolRenderers = {}, frontendTools } = options;
  return Object.hasOwn(toolRenderers, name) ? toolRenderers[name] : frontendTools?.[name]?.render;
}

/**
 * Holds the host's own view of a call. That lives in the page, where the page's styles reach it, and shows in a
 * slot.
 */
export class HostComponent implements Card {
  readonly element = h('slot', { name: `call-${++slotCount}` });
  readonly #container = h('div', { slot: this.element.name });
  readonly #host: ViewHost;
  #cleanUp?: unknown;

  constructor(host: ViewHost) {
    this.#host = host;
    host.element.append(this.#container);
  }

  update({ id, name, state, arguments: args, result }: Step): void {
    const call = {
      id,
      name,
      state,
      arguments: parseLoosely(args || '{}'),
      result: result && parseLoosely(result),
    };
    try {
      this.#cleanUp = rendererFor(name, this.#host)?.(this.#container, call);
    } catch (error) {
      reportError(error);
    }
  }

  destroy(): void {
    const cleanUp = this.#cleanUp;
    this.#container.remove();
    // What the host throws must not stop the chat from drawing.
    if (typeof cleanUp === 'function') queueMicrotask(() => cleanUp());
  }
}
