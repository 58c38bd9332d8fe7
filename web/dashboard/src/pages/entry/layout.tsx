import type { ComponentChildren, VNode } from 'preact';
import { useDocumentTitle } from '../../ui/layout.tsx';

interface EntryLayoutProps {
  title: string;
  description?: string;
  children: ComponentChildren;
}

/** Frames the pages that come before the dashboard. */
export function EntryLayout({ title, description, children }: EntryLayoutProps): VNode {
  useDocumentTitle(title);
  return (
    <main class="entry">
      <header>
        <img src="/favicon.svg" alt="" width="40" height="40" />
        <h1>{title}</h1>
        {description && <p class="muted">{description}</p>}
      </header>
      {children}
    </main>
  );
}
