import type { LogPatch } from '../protocol.ts';
import { ApprovalCard } from './approval.ts';
import { type Card, chartCard, insightCard } from './cards.ts';
import { h, type ViewHost } from './dom.ts';
import { Markdown } from './markdown.ts';
import { StepView } from './step.ts';
import { TableCard } from './table.ts';

interface MessageView {
  element: HTMLElement;
  text: string;
  markdown?: Markdown;
}

/** The transcript on screen. Each patch touches one entry. */
export class Log {
  // The announcer reads out finished answers; a live log would read every fragment.
  readonly element = h('div', { className: 'log', role: 'log', ariaLive: 'off', ariaLabel: 'Conversation' });
  readonly #host: ViewHost;
  readonly #messages = new Map<string, MessageView>();
  readonly #steps = new Map<string, StepView>();
  readonly #cards = new Map<string, Card>();
  /** During a snapshot: the first entry that it has not named yet, or null past the end. */
  #unconfirmed?: Element | null;
  #answer?: Markdown;

  constructor(host: ViewHost) {
    this.#host = host;
  }

  apply(patch: LogPatch): void {
    switch (patch.type) {
      case 'message':
        this.#putMessage(patch);
        break;
      case 'append':
        this.#append(patch.id, patch.text);
        break;
      case 'remove':
        this.#messages.get(patch.id)?.element.remove();
        break;
      case 'step': {
        const step = this.#steps.get(patch.id) ?? new StepView();
        this.#steps.set(patch.id, step);
        step.update(patch);
        this.#place(step.element);
        break;
      }
      case 'snapshotStart':
        this.#unconfirmed = this.element.firstElementChild;
        break;
      case 'snapshotEnd':
        this.#dropUnconfirmed();
        break;
      default:
        this.#applyToCard(patch);
    }
  }

  /** The text of the last answer that streamed in since the previous call. */
  takeAnswer(): string {
    this.#answer?.draw();
    const text = this.#answer?.element.textContent ?? '';
    this.#answer = undefined;
    return text;
  }

  destroy(): void {
    for (const card of this.#cards.values()) card.destroy?.();
  }

  #applyToCard(patch: Extract<LogPatch, { id: string }>): void {
    const { id } = patch;
    const card = this.#cards.get(id);
    if (patch.type === 'insight') this.#addCard(id, id, insightCard(patch.spec, this.#host));
    if (patch.type === 'chart') this.#addCard(id, id, chartCard(patch.spec));
    if (patch.type === 'table') this.#addCard(id, id, new TableCard(id, patch.title, patch.columns, this.#host));
    if (patch.type === 'approval') this.#addCard(id, patch.callId, card ?? new ApprovalCard(patch, this.#host));
    if (patch.type === 'rows' && card instanceof TableCard) card.update(patch);
    if (patch.type === 'approvalState' && card instanceof ApprovalCard) card.update(patch);
  }

  #addCard(id: string, callId: string, card: Card): void {
    this.#cards.set(id, card);
    if (this.element.contains(card.element)) return;
    const step = this.#steps.get(callId);
    if (step) step.addCard(card.element);
    else this.#place(card.element);
  }

  #putMessage({ id, role, text }: Extract<LogPatch, { type: 'message' }>): void {
    let message = this.#messages.get(id);
    if (message?.text !== text) {
      const markdown = role === 'assistant' ? new Markdown(this.#host) : undefined;
      markdown?.append(text);
      markdown?.draw();
      message = {
        element: markdown?.element ?? h('div', { className: 'said', dir: 'auto' }, text),
        text,
        markdown,
      };
      this.#messages.set(id, message);
    }
    this.#place(message.element);
  }

  #append(id: string, text: string): void {
    const message = this.#messages.get(id);
    if (!message) return;
    message.text += text;
    message.markdown?.append(text);
    this.#answer = message.markdown;
  }

  /** A snapshot leaves entries where they are if it can, since moving one loses its focus and scroll position. */
  #place(entry: HTMLElement): void {
    if (this.#unconfirmed === undefined) {
      if (!entry.parentNode) this.element.append(entry);
    } else if (entry === this.#unconfirmed) {
      this.#unconfirmed = entry.nextElementSibling;
    } else {
      this.element.insertBefore(entry, this.#unconfirmed);
    }
  }

  #dropUnconfirmed(): void {
    while (this.#unconfirmed) {
      const stale = this.#unconfirmed;
      this.#unconfirmed = stale.nextElementSibling;
      stale.remove();
    }
    this.#unconfirmed = undefined;
  }
}
