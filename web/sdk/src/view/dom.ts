import type { Chat } from '../chat.ts';
import type { ChatOptions, JsonObject } from '../types.ts';

export type Child = Node | string | false | undefined;

/** What any part of the view may ask of the chat. */
export interface ViewHost {
  chat: Chat;
  options: ChatOptions;
  /** The `<mcpstack-chat>`. */
  element: HTMLElement;
  /** With `debug`: the latest events and warnings. */
  events: JsonObject[];
  isSupport: boolean;
  /** Absent when the chat is inline. */
  close?(): void;
  announce(text: string): void;
  /** The host's replacement for one of the chat's own words. `value` takes the place of "{}". */
  t(text: string, value?: string | number): string;
}

/** What text needs, with or without a chat around it. */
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
