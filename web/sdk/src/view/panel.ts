import { type ChatSnapshot, isBusy } from '../chat.ts';
import { Composer, isComposing } from './composer.ts';
import { button, fill, h, part, type ViewHost } from './dom.ts';
import { failureNote } from './failure.ts';
import { Header, type SheetName } from './header.ts';
import { icon } from './icons.ts';
import { Log } from './log.ts';
import { Scroller } from './scroller.ts';
import type { Sheet } from './sheets/sheet.ts';
import { silenceNote, tailOf, thinkingNote } from './tail.ts';

const sheets = {
  search: () => import('./sheets/search.ts'),
  debug: () => import('./sheets/debug.ts'),
  history: () => import('./sheets/history.ts'),
};

function introduction({ options, isSupport, t }: ViewHost, { info }: ChatSnapshot): string {
  if (options.welcomeMessage) return options.welcomeMessage;
  if (options.url) return '';
  const offer = isSupport
    ? 'Ask a question, and get an answer from the docs with its sources.'
    : 'Ask about this page, or ask for a change. Changes wait for your approval.';
  const caveat = 'Answers come from a built-in planner, not a language model.';
  return info?.model === 'planner' ? `${t(offer)} ${t(caveat)}` : t(offer);
}

/** The panel is the whole chat: header, transcript and message box. A sheet may take the place of the last two. */
export class Panel {
  readonly element: HTMLElement;
  readonly #host: ViewHost;
  readonly #header: Header;
  readonly #log: Log;
  readonly #composer: Composer;
  readonly #scroller: Scroller;
  readonly #introduction = h('p');
  readonly #suggestions = h('div', { className: 'suggestions', role: 'group' });
  readonly #tail = h('div', 'tail');
  readonly #notice = h('div', 'notice');
  readonly #footer: HTMLElement;
  readonly #unsubscribe: () => void;
  /** This holds what a screen reader has been told of the turn in progress. */
  readonly #announced = new Set<string>();
  #sheet?: Sheet & { name: SheetName };
  #drawn?: ChatSnapshot;
  #frame = 0;

  constructor(host: ViewHost) {
    const { t, chat } = host;
    this.#host = host;
    this.#header = new Header(
      host,
      (name) => void this.#toggleSheet(name),
      () => this.#newChat(),
    );
    this.#log = new Log(host, () => this.#retry());
    this.#composer = new Composer(host, (text) => this.#say(text));
    this.#suggestions.ariaLabel = t('Suggested prompts');
    const greeting = h('strong', {}, t('How can I help?'));
    const welcome = part(
      'welcome',
      h('div', 'welcome', h('span', 'mark', icon('spark')), greeting, this.#introduction),
    );
    const content = h('div', 'content', welcome, this.#log.element, this.#tail, this.#suggestions);
    // A support answer starts with what matters, so that stays in view. Other answers are followed to their end.
    this.#scroller = new Scroller(content, () => (host.isSupport ? this.#log.answer : undefined));
    this.#footer = h('div', 'footer', this.#notice, this.#composer.element);
    this.element = part('panel', h('div', 'panel', this.#header.element, this.#scroller.element, this.#footer));
    this.element.onkeydown = (event) => this.#onKey(event);
    this.#unsubscribe = chat.subscribe(() => this.#onChange());
  }

  draw(): void {
    const snapshot = this.#host.chat.getSnapshot();
    const { entries, status, context, notice, info } = snapshot;
    const before = this.#drawn;
    const hadFocus = this.element.matches(':focus-within');
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    this.#drawn = snapshot;

    this.#header.draw(snapshot, this.#sheet?.name);
    this.#composer.draw(snapshot);
    this.#sheet?.draw?.();
    if (entries.length === 0) fill(this.#introduction, introduction(this.#host, snapshot));
    if (entries !== before?.entries || status !== before.status) this.#log.draw(snapshot);
    if (context !== before?.context) this.#drawSuggestions(context.suggestions);
    if (status !== before?.status || info !== before.info) this.#drawStatus(snapshot);
    if (before && isBusy(before.status) && !isBusy(status)) this.#announceTurn(snapshot);
    if (notice !== before?.notice) {
      fill(this.#notice, notice && failureNote(notice, this.#host));
      if (notice) this.#host.announce(this.#host.t(notice.message));
    }
    // The button that was pressed may be gone.
    if (hadFocus && !this.element.matches(':focus-within')) this.focus();
  }

  focus(): void {
    (this.#sheet ?? this.#composer).focus();
  }

  destroy(): void {
    cancelAnimationFrame(this.#frame);
    this.#unsubscribe();
    this.#log.destroy();
    this.#scroller.destroy();
  }

  /** Text is drawn once a frame. A change of status is drawn at once, since a hidden tab has no frames. */
  #onChange(): void {
    if (this.#host.chat.status !== this.#drawn?.status) this.draw();
    else this.#frame ||= requestAnimationFrame(() => this.draw());
  }

  #onKey(event: KeyboardEvent): void {
    // The page cannot see that a field has the focus, and would take letters for its own shortcuts.
    if (event.key.length === 1 && !event.metaKey && !event.ctrlKey) event.stopPropagation();
    if (event.key !== 'Escape' || isComposing(event) || event.defaultPrevented) return;
    if (!this.#sheet && !this.#host.close) return;
    event.preventDefault();
    if (this.#sheet) this.#showSheet(undefined);
    else this.#host.close?.();
  }

  #say(text: string): void {
    void this.#host.chat.send(text);
    this.#follow();
  }

  #retry(model?: 'planner'): void {
    void this.#host.chat.retry({ model });
    this.#follow();
  }

  #follow(): void {
    this.#scroller.follow();
    this.focus();
  }

  #newChat(): void {
    this.#host.chat.openThread();
    this.#showSheet(undefined);
  }

  async #toggleSheet(name: SheetName): Promise<void> {
    const close = (): void => this.#showSheet(undefined);
    if (this.#sheet?.name === name) close();
    else this.#showSheet({ ...(await sheets[name]()).createSheet(this.#host, close), name });
  }

  #showSheet(sheet: (Sheet & { name: SheetName }) | undefined): void {
    this.#sheet?.element.remove();
    this.#sheet = sheet;
    this.#scroller.element.hidden = sheet !== undefined;
    this.#footer.hidden = sheet !== undefined;
    if (sheet) this.element.append(sheet.element);
    else this.#scroller.follow();
    this.draw();
    this.focus();
  }

  #drawSuggestions(suggestions: string[]): void {
    const suggest = (text: string): HTMLElement => {
      const say = (): void => this.#say(text);
      return part('suggestion', button('suggestion', say, h('bdi', {}, text), icon('arrowRight')));
    };
    fill(this.#suggestions, ...suggestions.map((text) => suggest(this.#host.t(text))));
  }

  #drawStatus(snapshot: ChatSnapshot): void {
    this.element.dataset.phase = snapshot.status.phase;
    this.element.classList.toggle('is-busy', isBusy(snapshot.status));
    const tail = tailOf(snapshot, this.#host, {
      retry: (model) => this.#retry(model),
      search: () => void this.#toggleSheet('search'),
    });
    fill(this.#tail, ...tail);
    this.#announceProgress(snapshot);
  }

  /** Tells a screen reader of progress only once in a turn, though a model may think before each step. */
  #announceProgress({ status }: ChatSnapshot): void {
    const note = silenceNote(status) ?? thinkingNote(status);
    if (!isBusy(status)) this.#announced.clear();
    if (!note || this.#announced.has(note)) return;
    this.#announced.add(note);
    this.#host.announce(this.#host.t(note));
  }

  #announceTurn({ entries, status: { failure } }: ChatSnapshot): void {
    const { t, announce } = this.#host;
    const approvals = entries.map((entry) => (entry.kind === 'step' ? entry.approval : entry));
    const pending = approvals.findLast((each) => each?.kind === 'approval' && each.state === 'pending');
    const news = [
      // biome-ignore lint/performance/useDomNodeTextContent: textContent runs paragraphs and cells together.
      this.#log.answer?.innerText,
      pending?.kind === 'approval' && t('Approval needed: {}.', pending.plan.title),
      failure && `${t(failure.title)}. ${t(failure.message)}`,
    ];
    announce(news.filter(Boolean).join(' '));
  }
}
