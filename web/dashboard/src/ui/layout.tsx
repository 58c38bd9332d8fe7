import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useId, useRef } from 'preact/hooks';
import { formatAge, formatTimestamp } from '../format.ts';

export function useDocumentTitle(title: string): void {
  useEffect(() => {
    document.title = `${title} · MCP Stack`;
  }, [title]);
}

interface HeadingProps {
  title: string;
  description?: ComponentChildren;
  actions?: ComponentChildren;
}

export function PageHeader({ title, badge, description, actions }: HeadingProps & { badge?: VNode }): VNode {
  useDocumentTitle(title);
  return (
    <header class="page-header">
      <div>
        <div class="row">
          <h1>{title}</h1>
          {badge}
        </div>
        {description && <p class="muted">{description}</p>}
      </div>
      {actions && <div class="row">{actions}</div>}
    </header>
  );
}

interface TabsProps {
  label: string;
  tabs: { label: string; href: string; isCurrent: boolean }[];
}

export function Tabs({ label, tabs }: TabsProps): VNode {
  const bar = useRef<HTMLElement>(null);
  // On a phone, the current tab may lie past the edge.
  useEffect(() => {
    const current = bar.current?.querySelector<HTMLElement>('[aria-current]');
    if (current) bar.current?.scrollTo(current.offsetLeft - bar.current.clientWidth / 2, 0);
  }, [tabs.findIndex((tab) => tab.isCurrent)]);

  return (
    <nav ref={bar} class="tabs" aria-label={label}>
      {tabs.map((tab) => (
        <a key={tab.label} href={tab.href} aria-current={tab.isCurrent ? 'page' : undefined}>
          {tab.label}
        </a>
      ))}
    </nav>
  );
}

export function Card({
  title,
  description,
  actions,
  children,
}: HeadingProps & { children?: ComponentChildren }): VNode {
  const titleId = useId();
  return (
    <section class="card" aria-labelledby={titleId}>
      <header>
        <div>
          <h2 id={titleId}>{title}</h2>
          {description && <p class="muted">{description}</p>}
        </div>
        {actions && <div class="row">{actions}</div>}
      </header>
      {children}
    </section>
  );
}

/** Renders labelled values. One that is undefined is left out. */
export function Facts({
  facts,
  look = 'facts',
}: {
  facts: Record<string, ComponentChildren>;
  look?: 'facts' | 'figures';
}): VNode {
  const present = Object.entries(facts).filter(([, value]) => value !== undefined);
  return (
    <dl class={look}>
      {present.map(([label, value]) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

export function Age({ at }: { at: string }): VNode {
  return (
    <time dateTime={at} title={formatTimestamp(at)}>
      {formatAge(at)}
    </time>
  );
}
