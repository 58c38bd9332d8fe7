import type { Chat } from '../chat.ts';
import type { ChatOptions, JsonObject } from '../types.ts';

export type Child = Node | string | false | undefined;

/** Gives every part of the view its access to the chat. */
export interface ViewHost {
  chat: Chat;
  options: ChatOptions;
  /** This is the `<mcpstack-chat>` element. */
  element: HTMLElement;
  /** With the `debug` option, this holds the latest events and warnings. */
  events: JsonObject[];
  isSupport: boolean;
  /** Closes the floating panel. An inline chat has no such function. */
  close?(): void;
  announce(text: string): void;
  /** Translates one of the chat's own texts with the host's `labels`. `value` takes the place of "{}". */
  t(text: string, value?: string | number): string;
}

/** Text can be drawn with only this much of a host, so that it also works outside a chat. */
export type TextHost = Pick<ViewHost, 'options' | 't' | 'announce'> & Partial<ViewHost>;

/** Makes an element. Strings become text nodes, so nothing is ever parsed as HTML. */
export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: string | Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  Object.assign(element, typeof properties === 'string' ? { className: properties } : properties);
  return fill(element, ...children);
}

export function fill<Parent extends Element>(parent: Parent, ...children: Child[]): Parent {
  parent.replaceChildren(...children.filter((child) => child !== false && child !== undefined));
  return parent;
}

export function button(className: string, onclick: () => void, ...children: Child[]): HTMLButtonElement {
  return h('button', { type: 'button', className, onclick }, ...children);
}

/** Lets the page style an element through `::part(name)`. */
export function part<Part extends Element>(name: string, element: Part): Part {
  element.setAttribute('part', name);
  return element;
}
