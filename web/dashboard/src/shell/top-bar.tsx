import type { Routes } from '@mcpstack/sdk';
import type { VNode } from 'preact';
import type { ResolvedPage } from '../pages/props.ts';
import { useStore } from '../store.ts';
import { Icon } from '../ui/icon.tsx';
import { isOperatorOpen, revealPage, toggleOperator } from './operator-panel.ts';
import { PaletteButton } from './palette.tsx';
import { sectionOf } from './sections.ts';

export function TopBar({ routes, page }: { routes: Routes; page?: ResolvedPage }): VNode {
  const section = page && sectionOf(page.pattern);
  return (
    <header class="top-bar">
      <button class="icon-button" type="button" aria-label="Menu" popovertarget="navigation">
        <Icon name="menu" />
      </button>
      <nav class="breadcrumb" aria-label="Breadcrumb">
        {section && section.path !== page?.pattern && (
          <>
            <a href={section.path} onClick={revealPage}>
              {section.label}
            </a>
            <Icon name="right" />
          </>
        )}
        <span>{page?.title}</span>
      </nav>
      <PaletteButton routes={routes} />
      <button
        class="button"
        type="button"
        aria-controls="operator"
        aria-expanded={useStore(isOperatorOpen)}
        onClick={toggleOperator}
      >
        <Icon name="panel" />
        Operator
      </button>
    </header>
  );
}
