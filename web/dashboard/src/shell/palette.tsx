import type { Routes } from '@mcpstack/sdk';
import type { VNode } from 'preact';
import { useEffect, useId, useState } from 'preact/hooks';
import { useQuery } from '../api/cache.ts';
import { queries } from '../api/queries.ts';
import { navigate } from '../router.ts';
import { useModal } from '../ui/dialog.tsx';
import { Icon } from '../ui/icon.tsx';
import { type Destination, findDestinations } from './destinations.ts';
import { revealPage } from './operator-panel.ts';

const shortcut = navigator.platform.startsWith('Mac') ? '⌘K' : 'Ctrl K';

export function PaletteButton({ routes }: { routes: Routes }): VNode {
  const [isOpen, setOpen] = useState(false);

  useEffect(() => {
    function toggle(event: KeyboardEvent): void {
      if (event.key !== 'k' || !(event.metaKey || event.ctrlKey)) return;
      event.preventDefault();
      setOpen((wasOpen) => !wasOpen);
    }
    addEventListener('keydown', toggle);
    return () => removeEventListener('keydown', toggle);
  }, []);

  return (
    <>
      <button
        class="button palette-button"
        type="button"
        aria-keyshortcuts="Control+K Meta+K"
        onClick={() => setOpen(true)}
      >
        <Icon name="search" />
        <span>Go to</span>
        <kbd>{shortcut}</kbd>
      </button>
      {isOpen && <Palette routes={routes} onClose={() => setOpen(false)} />}
    </>
  );
}

function Palette({ routes, onClose }: { routes: Routes; onClose(): void }): VNode {
  const id = useId();
  const [{ text, active }, setState] = useState({ text: '', active: 0 });
  const resources = useQuery(queries.resources()).data?.items ?? [];
  const found = findDestinations(routes.table, resources, text);
  const activeId = found[active] && `${id}-${active}`;

  useEffect(() => document.getElementById(activeId ?? '')?.scrollIntoView({ block: 'nearest' }), [activeId]);

  function open({ path }: Destination): void {
    onClose();
    revealPage();
    navigate(path);
  }

  function handleKey(event: KeyboardEvent): void {
    const chosen = found[active];
    if (!chosen || event.isComposing) return;
    const move = (step: number): void => setState({ text, active: (active + step + found.length) % found.length });
    if (event.key === 'ArrowDown') move(1);
    else if (event.key === 'ArrowUp') move(-1);
    else if (event.key === 'Enter') open(chosen);
    else return;
    event.preventDefault();
  }

  return (
    <dialog ref={useModal()} class="dialog palette" aria-label="Go to" closedby="any" onClose={onClose}>
      <input
        type="text"
        role="combobox"
        aria-label="Page or resource"
        aria-expanded={found.length > 0}
        aria-controls={id}
        aria-activedescendant={activeId}
        placeholder="Go to a page, server, agent or Gateway"
        autocomplete="off"
        spellcheck={false}
        value={text}
        onInput={(event) => setState({ text: event.currentTarget.value, active: 0 })}
        onKeyDown={handleKey}
      />
      <div id={id} role="listbox" aria-label="Matches" hidden={found.length === 0}>
        {found.map((destination, index) => (
          <button
            key={destination.path + destination.name}
            id={`${id}-${index}`}
            class="menu-item"
            type="button"
            role="option"
            tabIndex={-1}
            aria-selected={index === active}
            onPointerMove={() => index !== active && setState({ text, active: index })}
            onClick={() => open(destination)}
          >
            <Icon name={destination.icon} />
            <strong>{destination.name}</strong>
            <small>{destination.kind}</small>
          </button>
        ))}
      </div>
      <p class="muted" role="status">
        {found.length === 0 && 'Nothing matches.'}
      </p>
    </dialog>
  );
}
