interface Result {
  title: string;
  section?: string;
  url: string;
  excerpt: string;
}

function renderResult({ title, section, url, excerpt }: Result, index: number): HTMLAnchorElement {
  const link = Object.assign(document.createElement('a'), {
    id: `searchResult${index}`,
    href: url,
    role: 'option',
  });
  link.tabIndex = -1;
  link.append(
    Object.assign(document.createElement('strong'), { textContent: section ? `${title} › ${section}` : title }),
    Object.assign(document.createElement('small'), { textContent: excerpt }),
  );
  return link;
}

function isShortcut(event: KeyboardEvent): boolean {
  if (event.key === 'k') return event.metaKey || event.ctrlKey;
  // The path reaches into the chat's shadow root.
  const [target] = event.composedPath();
  return event.key === '/' && !(target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement);
}

export function enableSearch(): void {
  const dialog = document.querySelector<HTMLDialogElement>('dialog.search');
  const input = dialog?.querySelector('input');
  const list = dialog?.querySelector('[role=listbox]');
  const status = dialog?.querySelector('[role=status]');
  if (!dialog || !input || !list || !status) return;

  let options: HTMLAnchorElement[] = [];
  let chosen = 0;
  let pending: AbortController | undefined;

  const choose = (index: number): void => {
    chosen = (index + options.length) % options.length;
    for (const option of options) option.ariaSelected = String(option === options[chosen]);
    input.setAttribute('aria-activedescendant', options[chosen]?.id ?? '');
    options[chosen]?.scrollIntoView({ block: 'nearest' });
  };

  const show = (results: Result[], message: string): void => {
    options = results.map(renderResult);
    list.replaceChildren(...options);
    input.ariaExpanded = String(options.length > 0);
    status.textContent = message;
    choose(0);
  };

  input.addEventListener('input', async () => {
    pending?.abort();
    pending = new AbortController();
    const { signal } = pending;
    const query = input.value;
    if (!query.trim()) return show([], '');
    try {
      const response = await fetch(`${dialog.dataset.source}?q=${encodeURIComponent(query)}`, { signal });
      const { items, error }: { items?: Result[]; error?: { message: string } } = await response.json();
      show(items ?? [], error?.message ?? (items?.length ? '' : `Nothing matches “${query}”.`));
    } catch {
      if (!signal.aborted) show([], 'The server cannot be reached.');
    }
  });

  input.addEventListener('keydown', (event) => {
    if (event.isComposing) return;
    if (event.key === 'ArrowDown') choose(chosen + 1);
    else if (event.key === 'ArrowUp') choose(chosen - 1);
    else if (event.key === 'Enter') options[chosen]?.click();
    else if (event.key === 'Escape') dialog.close();
    else return;
    event.preventDefault();
  });

  // A click on the backdrop closes the dialog. So does one on a result, which may be on this very page.
  dialog.addEventListener('click', ({ target }) => target !== input && dialog.close());

  const open = (event: Event): void => {
    event.preventDefault();
    dialog.showModal();
    input.select();
  };
  for (const button of document.querySelectorAll('[data-search]')) button.addEventListener('click', open);
  addEventListener('keydown', (event) => isShortcut(event) && open(event));
}
