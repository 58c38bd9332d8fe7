import { messageOf } from '../../service.ts';
import { constructSheet } from '../../styles/construct.ts';
import styles from '../../styles/sheet.css?inline';
import { type Child, fill, h, part, type ViewHost } from '../dom.ts';

/** A sheet is a view that takes the conversation's place for a while. Each loads on first use. */
export interface Sheet {
  element: HTMLElement;
  focus(): void;
  /** The panel calls this when the chat changes. */
  draw?(): void;
}

const styleSheet = constructSheet(styles);
const typingPauseMs = 150;

export function sheetFrame(name: string, host: ViewHost, ...children: Child[]): HTMLElement {
  const adopted = host.element.shadowRoot?.adoptedStyleSheets;
  if (!adopted?.includes(styleSheet)) adopted?.push(styleSheet);
  return part('sheet', h('section', { className: 'sheet', ariaLabel: name, tabIndex: -1 }, ...children));
}

export function sheetNote(text: string): HTMLElement {
  return h('li', 'card-empty', h('span', { role: 'status' }, text));
}

/** Makes a search field over a list. `find` returns the list's items; an answer to an earlier text is dropped. */
export function searchSheet(
  name: string,
  text: string,
  host: ViewHost,
  find: (text: string) => Promise<Child[]>,
): Sheet {
  const list = h('ul', 'sheet-list');
  const field = h('input', {
    type: 'search',
    ariaLabel: name,
    placeholder: name,
    value: text,
    maxLength: 200,
    dir: 'auto',
  });
  let timer: ReturnType<typeof setTimeout>;

  const search = async (): Promise<void> => {
    const asked = field.value;
    const items = await find(asked.trim()).catch((error: unknown) => [sheetNote(host.t(messageOf(error)))]);
    if (asked === field.value) fill(list, ...items);
  };
  field.oninput = () => {
    clearTimeout(timer);
    timer = setTimeout(search, typingPauseMs);
  };
  void search();
  return { element: sheetFrame(name, host, field, list), focus: () => field.focus() };
}
