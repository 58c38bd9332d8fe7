import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';
import type { Identity } from '../api/queries.ts';
import type { ResolvedPage } from '../pages/props.ts';
import { Icon } from '../ui/icon.tsx';
import { AccountMenu } from './account-menu.tsx';
import { revealPage } from './operator-panel.ts';
import { groups, sectionOf } from './sections.ts';

/** The navigation is a column on a wide screen, and otherwise a drawer that the top bar opens. */
export function Navigation({ me, page }: { me: Identity; page?: ResolvedPage }): VNode {
  const current = page && sectionOf(page.pattern);
  const drawer = useRef<HTMLElement>(null);

  function leave(): void {
    drawer.current?.hidePopover();
    revealPage();
  }

  return (
    <nav ref={drawer} class="navigation" id="navigation" popover="auto" aria-label="Main">
      <div class="brand">
        <img src="/favicon.svg" alt="" width="22" height="22" />
        MCP Stack
      </div>
      <div class="sections">
        {groups.map(({ label, sections }) => (
          <div key={label}>
            {label && <small>{label}</small>}
            <ul aria-label={label}>
              {sections.map((section) => (
                <li key={section.path}>
                  <a
                    class="menu-item"
                    href={section.path}
                    aria-current={section === current ? 'page' : undefined}
                    onClick={leave}
                  >
                    <Icon name={section.icon} />
                    {section.label}
                  </a>
                </li>
              ))}
            </ul>
          </div>
        ))}
      </div>
      <a class="menu-item" href="/docs" target="_blank" rel="noopener">
        <Icon name="file" />
        Docs
      </a>
      <AccountMenu me={me} />
    </nav>
  );
}
