import type { Context, Failure, Patch, Status, UserAction } from '../protocol.ts';
import { Composer, isBusy } from './composer.ts';
import { button, fill, h, iconButton, type ViewHost } from './dom.ts';
import { failureNote } from './failure.ts';
import { icon } from './icons.ts';
import { Log } from './log.ts';
import { Scroller } from './scroller.ts';

export interface PanelHost extends ViewHost {
  saveDraft(text: string): void;
  announce(text: string): void;
  newChat(): void;
}

const activities: Partial<Record<Status['phase'], string>> = {
  working: 'Working…',
  reconnecting: 'Reconnecting…',
  stopping: 'Stopping…',
  stopped: 'Stopped',
};

function modelBadge(model: string): HTMLElement {
  if (model !== 'planner') return h('span', { className: 'model', title: model }, model.replace(/^\w+:/, ''));
  const title = 'A rule-based planner that works offline. It is not a language model.';
  return h('span', { className: 'model', title }, 'Built-in planner');
}

/** The whole chat: header, transcript and message box. */
export class Panel {
  readonly element: HTMLElement;
  readonly #host: PanelHost;
  readonly #log: Log;
  readonly #composer: Composer;
  readonly #scroller: Scroller;
  readonly #title = h('div', 'title');
  readonly #introduction = h('p');
  readonly #suggestions = h('div', { className: 'suggestions', role: 'group', ariaLabel: 'Suggested prompts' });
  readonly #tail = h('div', 'tail');
  readonly #notice = h('div', 'notice');
  #header = '';
  #wasBusy = false;
  #newApproval = '';

  constructor(draft: string, host: PanelHost) {
    this.#host = host;
    this.#log = new Log({ navigate: host.navigate, act: (action) => this.#act(action) });
    this.#composer = new Composer(draft, {
      say: (text) => this.#act({ type: 'say', text }),
      stop: () => this.#act({ type: 'stop' }),
      saveDraft: host.saveDraft,
    });
    const welcome = h(
      'div',
      'welcome',
      h('span', 'mark', icon('spark')),
      h('strong', {}, 'How can I help?'),
      this.#introduction,
    );
    this.#scroller = new Scroller(h('div', 'content', welcome, this.#log.element, this.#tail, this.#suggestions));
    this.element = h(
      'div',
      'panel',
      h('div', 'header', this.#title, iconButton('icon-button', 'New chat', host.newChat, icon('plus'))),
      this.#scroller.element,
      h('div', 'footer', this.#notice, this.#composer.element),
    );
  }

  setHeader(heading = 'Assistant', model?: string): void {
    const header = JSON.stringify([heading, model]);
    if (header === this.#header) return;
    this.#header = header;
    fill(this.#title, h('h2', {}, heading), model !== undefined && modelBadge(model));
    fill(
      this.#introduction,
      'Ask about this page, or ask for a change. Changes wait for your approval.',
      model === 'planner' && ' Answers come from a built-in planner, not a language model.',
    );
  }

  apply(patch: Patch): void {
    if (patch.type === 'status') this.#showStatus(patch);
    else if (patch.type === 'context') this.#showContext(patch);
    else if (patch.type === 'draft') this.#composer.restore(patch.text);
    else if (patch.type === 'notice') this.#showNotice(patch);
    else this.#log.apply(patch);
    if (patch.type === 'approval') this.#newApproval = `Approval needed: ${patch.plan.title}.`;
  }

  focus(): void {
    this.#composer.focus();
  }

  destroy(): void {
    this.#log.destroy();
    this.#scroller.destroy();
    this.element.remove();
  }

  #act(action: UserAction): void {
    fill(this.#notice);
    const hadFocus = this.element.matches(':focus-within');
    this.#host.act(action);
    if (action.type === 'loadMore') return;
    // The button that was pressed may be gone.
    if (hadFocus && !this.element.matches(':focus-within')) this.focus();
    if (action.type === 'say' || action.type === 'retry') this.#scroller.follow();
  }

  #showContext({ chips, suggestions }: Context): void {
    this.#composer.showChips(chips);
    const suggest = (text: string): HTMLElement =>
      button('suggestion', () => this.#act({ type: 'say', text }), h('span', {}, text), icon('arrowRight'));
    fill(this.#suggestions, ...suggestions.map(suggest));
  }

  #showNotice(failure: Failure): void {
    fill(this.#notice, failureNote(failure));
    this.#host.announce(failure.message);
  }

  #showStatus(status: Status): void {
    const { phase, queued, failure } = status;
    const busy = isBusy(status);
    if (busy && this.#suggestions.matches(':focus-within')) this.focus();
    this.element.dataset.phase = phase;
    this.element.classList.toggle('is-busy', busy);
    this.#composer.showStatus(status);

    const activity = activities[phase];
    const retry = failure?.retry && button('button', () => this.#act({ type: 'retry' }), 'Retry');
    fill(
      this.#tail,
      activity !== undefined && h('div', 'activity', activity),
      failure && failureNote(failure, retry),
      ...queued.map(({ content }) => h('div', 'said is-queued', content, h('small', {}, 'Queued'))),
    );

    if (this.#wasBusy && !busy) {
      const news = [this.#log.takeAnswer(), this.#newApproval, failure && `${failure.title}. ${failure.message}`];
      this.#host.announce(news.filter(Boolean).join(' '));
      this.#newApproval = '';
    }
    this.#wasBusy = busy;
  }
}
