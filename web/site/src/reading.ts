const copiedMilliseconds = 1500;

async function copy(code: Element, button: HTMLButtonElement): Promise<void> {
  try {
    await navigator.clipboard.writeText(code.textContent.trimEnd());
    button.textContent = 'Copied';
  } catch {
    // A page served over plain HTTP has no clipboard.
    getSelection()?.selectAllChildren(code);
    button.textContent = 'Selected';
  }
  setTimeout(() => button.replaceChildren('Copy'), copiedMilliseconds);
}

export function addCopyButtons(): void {
  for (const code of document.querySelectorAll('.code pre')) {
    const button = Object.assign(document.createElement('button'), { type: 'button', textContent: 'Copy' });
    button.addEventListener('click', () => copy(code, button));
    code.after(button);
  }
}

/** Marks the section that is being read in "On this page". */
export function followHeadings(): void {
  const entries = [...document.querySelectorAll('.outline a')].map((link) => ({
    link,
    heading: document.getElementById(link.getAttribute('href')?.slice(1) ?? ''),
  }));
  const mark = (): void => {
    const reached = entries.findLast(
      ({ heading }) => heading && heading.getBoundingClientRect().top < innerHeight / 4,
    );
    for (const entry of entries) entry.link.ariaCurrent = entry === reached ? 'location' : null;
  };
  addEventListener('scroll', mark, { passive: true });
  mark();
}
