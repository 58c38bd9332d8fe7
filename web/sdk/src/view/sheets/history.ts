import { messageOf } from '../../service.ts';
import type { Thread } from '../../types.ts';
import { isComposing } from '../composer.ts';
import { iconButton } from '../controls.ts';
import { button, type Child, fill, h, type ViewHost } from '../dom.ts';
import { formatMoment } from '../format.ts';
import { type Sheet, searchSheet, sheetNote } from './sheet.ts';

/** Draws a thread in the list. The row turns into a form to rename or delete the thread. */
class ThreadRow {
  readonly element = h('li');
  readonly #thread: Thread;
  readonly #host: ViewHost;
  readonly #close: () => void;

  constructor(thread: Thread, host: ViewHost, close: () => void) {
    this.#thread = thread;
    this.#host = host;
    this.#close = close;
    this.#showThread();
  }

  #showThread(): HTMLElement {
    const { id, title, updatedAt } = this.#thread;
    const { chat, t } = this.#host;
    const open = (): void => {
      chat.openThread(id);
      this.#close();
    };
    const opener = button(
      'thread',
      open,
      h('strong', { dir: 'auto' }, title),
      h('small', {}, formatMoment(Date.parse(updatedAt))),
    );
    opener.ariaCurrent = String(id === chat.status.threadId);
    fill(
      this.element,
      opener,
      iconButton('pencil', t('Rename {}', title), () => this.#askTitle()),
      iconButton('trash', t('Delete {}', title), () => this.#askToDelete()),
    );
    return opener;
  }

  #askTitle(): void {
    const { chat, t } = this.#host;
    const field = h('input', { ariaLabel: t('Title'), value: this.#thread.title, required: true, dir: 'auto' });
    this.#showForm(field, 'Save', async () => {
      await chat.renameThread(this.#thread.id, field.value.trim());
      this.#thread.title = field.value.trim();
      this.#showThread().focus();
    });
    field.select();
  }

  #askToDelete(): void {
    const { chat, t, announce } = this.#host;
    this.#showForm(h('span', {}, t('Delete this chat?')), 'Delete', async () => {
      await chat.deleteThread(this.#thread.id);
      this.element.closest('section')?.focus();
      this.element.remove();
      announce(t('Deleted'));
    });
  }

  #showForm(subject: HTMLElement, action: string, perform: () => Promise<void>): void {
    const { t } = this.#host;
    const problem = h('small', { role: 'alert' });
    const cancel = button('button quiet', () => this.#showThread().focus(), t('Cancel'));
    const form = h('form', {}, subject, cancel, h('button', 'button primary', t(action)), problem);
    form.onsubmit = (event) => {
      event.preventDefault();
      perform().catch((error: unknown) => fill(problem, t(messageOf(error))));
    };
    form.onkeydown = (event) => {
      if (event.key !== 'Escape' || isComposing(event)) return;
      event.preventDefault();
      cancel.click();
    };
    fill(this.element, form);
    (subject instanceof HTMLInputElement ? subject : cancel).focus();
  }
}

export function createSheet(host: ViewHost, close: () => void): Sheet {
  const { chat, t } = host;

  async function rowsOf(search: string, cursor?: string): Promise<HTMLElement[]> {
    const { items, nextCursor } = await chat.listThreads({ search, cursor });
    const rows = items.map((thread) => new ThreadRow(thread, host, close).element);
    if (!nextCursor) return rows;
    const loadMore = async (): Promise<void> => {
      const later = await rowsOf(search, nextCursor).catch((error: unknown) => [sheetNote(t(messageOf(error)))]);
      more.replaceWith(...later);
      later[0]?.querySelector('button')?.focus();
    };
    const more = h('li', {}, button('load-more', loadMore, t('Load more')));
    return [...rows, more];
  }

  return searchSheet(t('Search chats'), '', host, async (search): Promise<Child[]> => {
    const rows = await rowsOf(search);
    return rows.length > 0 ? rows : [sheetNote(t(search ? 'Nothing was found.' : 'No chats yet.'))];
  });
}
