import type { UserAction } from '../protocol.ts';

export type Child = Node | string | false | undefined;

/** What any part of the view may ask of the chat. */
export interface ViewHost {
  act(action: UserAction): void;
  /** False if the route is not the host's to open. */
  navigate(route: string): boolean;
}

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

export function iconButton(className: string, name: string, onclick: () => void, glyph: Node): HTMLButtonElement {
  return h('button', { type: 'button', className, onclick, ariaLabel: name, title: name }, glyph);
}

/** A link to a web or mail address. Any other scheme leaves only its text. */
export function link(href: string, host: ViewHost, ...children: Child[]): HTMLElement {
  const url = URL.canParse(href, location.href) && new URL(href, location.href);
  if (!url || !['http:', 'https:', 'mailto:'].includes(url.protocol)) return h('span', {}, ...children);
  if (url.origin !== location.origin) {
    return h('a', { href: url.href, title: url.href, target: '_blank', rel: 'noopener noreferrer' }, ...children);
  }

  const onclick = (event: MouseEvent): void => {
    const wantsNewTab = event.metaKey || event.ctrlKey || event.shiftKey;
    if (!wantsNewTab && host.navigate(url.pathname + url.search)) event.preventDefault();
  };
  return h('a', { href: url.href, onclick }, ...children);
}
