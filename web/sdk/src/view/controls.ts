import { type Child, fill, h, type TextHost } from './dom.ts';
import { type IconName, icon } from './icons.ts';

const copiedMs = 1500;

export function iconButton(
  glyph: IconName,
  name: string,
  onclick: () => unknown,
  className = 'icon-button',
): HTMLButtonElement {
  return h('button', { type: 'button', className, onclick, ariaLabel: name, title: name }, icon(glyph));
}

/** Returns a button only on a secure page, since browsers offer the clipboard to no other. */
export function copyButton(name: string, text: () => string, { t, announce }: TextHost): Child {
  const control = iconButton('copy', t(name), async () => {
    await navigator.clipboard.writeText(text());
    announce(t('Copied'));
    fill(control, icon('check'));
    setTimeout(() => fill(control, icon('copy')), copiedMs);
  });
  return isSecureContext && control;
}

/** Resolves a link, and returns undefined unless it is a web or mail address. */
export function resolveLink(href: string, { options, isSupport }: TextHost): URL | undefined {
  // The docs widget cites pages of the server; an app's agent speaks of the app's.
  const base = new URL((isSupport && options.serviceUrl) || '', location.href);
  const url = URL.canParse(href, base) ? new URL(href, base) : undefined;
  return url && ['http:', 'https:', 'mailto:'].includes(url.protocol) ? url : undefined;
}

/** Makes a link, or only its text if the address is not safe to open. */
export function link(href: string, host: TextHost, ...children: Child[]): HTMLElement {
  const { dashboard } = host.options;
  const url = resolveLink(href, host);
  if (!url) return h('span', {}, ...children);
  if (url.origin !== location.origin) {
    return h('a', { href: url.href, title: url.href, target: '_blank', rel: 'noopener noreferrer' }, ...children);
  }

  const route = url.pathname + url.search;
  const onclick = (event: MouseEvent): void => {
    if (event.metaKey || event.ctrlKey || event.shiftKey) return;
    // A full-screen chat would hide a section of this page.
    if (event.currentTarget instanceof Element && event.currentTarget.closest(':modal')) host.close?.();
    if (!dashboard || !host.chat?.isDashboardRoute(route)) return;
    event.preventDefault();
    void dashboard.navigate(route);
  };
  return h('a', { href: url.href, onclick }, ...children);
}
