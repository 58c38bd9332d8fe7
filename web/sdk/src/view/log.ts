import { type ChatSnapshot, isBusy } from '../chat.ts';
import type { Attachment, Entry, TextMessage } from '../types.ts';
import { AnswerBar } from './answer-bar.ts';
import { ApprovalCard } from './approval.ts';
import type { Card } from './cards.ts';
import { fill, h, part, type ViewHost } from './dom.ts';
import { Markdown } from './markdown.ts';
import { StepView } from './step.ts';

interface EntryView extends Card {
  update(entry: Entry): void;
}

interface Drawn {
  view: EntryView;
  entry?: Entry;
  /** A user's message has the bar that ends the turn which it began. */
  bar?: AnswerBar;
}

function viewFor(entry: Entry, host: ViewHost): EntryView {
  if (entry.kind === 'step') return new StepView(host);
  if (entry.kind === 'approval') return new ApprovalCard(entry, '', host);
  if (entry.role === 'assistant') return new Markdown(host) as EntryView;
  const element = part('question', h('div', { className: 'said', dir: 'auto' }));
  const note = ({ type, filename }: Attachment): HTMLElement =>
    h('small', {}, host.t(`Attached ${type}`), filename && ': ', h('bdi', {}, filename));
  const update = ({ text, attachments = [] }: TextMessage) => fill(element, text, ...attachments.map(note));
  return { element, update };
}

/** Draws the transcript. Only entries that have changed are drawn again. */
export class Log {
  // The announcer reads out finished answers; a live log would read every fragment.
  readonly element = part('log', h('div', { className: 'log', role: 'log', ariaLive: 'off' }));
  readonly #host: ViewHost;
  readonly #retry: () => void;
  readonly #truncated: HTMLElement;
  #drawn = new Map<string, Drawn>();
  /** This is the last answer of the last turn. */
  #answer?: Drawn;

  constructor(host: ViewHost, retry: () => void) {
    this.#host = host;
    this.#retry = retry;
    this.#truncated = h('p', 'card-empty', host.t('Earlier messages are not shown.'));
    this.element.ariaLabel = host.t('Conversation');
  }

  get answer(): HTMLElement | undefined {
    return this.#answer?.view.element;
  }

  draw({ entries, status }: ChatSnapshot): void {
    const stale = this.#drawn;
    const elements: HTMLElement[] = status.truncated ? [this.#truncated] : [];
    let question: Drawn | undefined;
    this.#drawn = new Map();
    this.#answer = undefined;
    for (const entry of entries) {
      const drawn = this.#drawEntry(entry, stale);
      if (entry.kind === 'message' && entry.role === 'user') {
        if (question) elements.push(this.#endTurn(question, false));
        question = drawn;
        this.#answer = undefined;
      } else if (entry.kind === 'message' && entry.text) {
        this.#answer = drawn;
      }
      elements.push(drawn.view.element);
    }
    if (question && !isBusy(status) && !status.awaitsApproval) {
      elements.push(this.#endTurn(question, Boolean(status.canRetry)));
    }

    for (const { view } of stale.values()) view.destroy?.();
    this.#arrange(elements);
  }

  destroy(): void {
    for (const { view } of this.#drawn.values()) view.destroy?.();
  }

  #drawEntry(entry: Entry, stale: Map<string, Drawn>): Drawn {
    const key = `${entry.kind}:${entry.id}`;
    const drawn = stale.get(key) ?? { view: viewFor(entry, this.#host) };
    stale.delete(key);
    this.#drawn.set(key, drawn);
    if (drawn.entry !== entry) drawn.view.update(entry);
    drawn.entry = entry;
    return drawn;
  }

  #endTurn(question: Drawn, canRetry: boolean): HTMLElement {
    const answer = this.#answer?.entry;
    question.bar ??= new AnswerBar(this.#host, this.#retry);
    question.bar.update(answer?.kind === 'message' ? answer : undefined, this.#answer?.view.element, canRetry);
    return question.bar.element;
  }

  /** Leaves elements where they are if it can, since moving one loses its focus and scroll position. */
  #arrange(elements: HTMLElement[]): void {
    const wanted = new Set<Element>(elements);
    for (const child of [...this.element.children]) if (!wanted.has(child)) child.remove();
    let next = this.element.firstElementChild;
    for (const element of elements) {
      if (element === next) next = element.nextElementSibling;
      else this.element.insertBefore(element, next);
    }
  }
}
