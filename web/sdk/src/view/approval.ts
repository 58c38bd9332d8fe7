import type { Approval, ApprovalState, Change } from '../protocol.ts';
import { type Card, cardFrame } from './cards.ts';
import { button, fill, h, type ViewHost } from './dom.ts';
import { EditForm } from './edit-form.ts';
import { failureNote } from './failure.ts';
import { type IconName, icon } from './icons.ts';

const looks: Record<ApprovalState['state'], [tone: string, IconName, string]> = {
  pending: ['accent', 'shield', 'Needs approval'],
  approving: ['neutral', 'spinner', 'Applying'],
  declining: ['neutral', 'spinner', 'Declining'],
  approved: ['ok', 'check', 'Approved'],
  declined: ['neutral', 'dash', 'Declined'],
  expired: ['neutral', 'clock', 'Expired'],
  failed: ['critical', 'cross', 'Failed'],
};

const timeOfDay = new Intl.DateTimeFormat(undefined, { timeStyle: 'short' });

function changeRow({ label, before, after }: Change): HTMLElement {
  const value = (tag: 'del' | 'ins', spoken: string, text: string): HTMLElement =>
    h(tag, {}, h('span', 'spoken', spoken), text === '' ? h('i', {}, 'empty') : text);
  const values = h('dd', {}, before !== undefined && value('del', 'Before: ', before));
  if (after !== undefined) values.append(before === undefined ? after : value('ins', 'After: ', after));
  return h('div', {}, h('dt', {}, label), values);
}

export class ApprovalCard implements Card {
  readonly element: HTMLElement;
  readonly #approval: Approval;
  readonly #host: ViewHost;
  readonly #badge = h('span');
  readonly #changes = h('dl', 'changes');
  readonly #formSlot = h('div', 'approval-form');
  readonly #failure = h('div', { className: 'approval-failure', role: 'alert' });
  readonly #footer = h('div', 'approval-footer');
  readonly #reason = h('input', {
    ariaLabel: 'Reason for declining',
    maxLength: 2000,
    placeholder: 'Reason, if you decline (optional)',
  });
  readonly #controls: HTMLElement;
  readonly #edit = button('button quiet', () => this.#toggleForm(), 'Edit');
  #form?: EditForm;

  constructor(approval: Approval, host: ViewHost) {
    const { plan, fields, expiresAt } = approval;
    this.#approval = approval;
    this.#host = host;
    this.#edit.hidden = fields.every((field) => field.locked);
    this.#controls = h(
      'div',
      'approval-controls',
      this.#reason,
      h(
        'div',
        'approval-buttons',
        h('span', 'card-aside', expiresAt !== undefined && `Expires ${timeOfDay.format(expiresAt)}`),
        this.#edit,
        button('button', () => this.#decide(false), 'Decline'),
        button('button primary', () => this.#decide(true), 'Approve'),
      ),
    );
    const notes = plan.notes.length > 0 && h('ul', 'card-list', ...plan.notes.map((note) => h('li', {}, note)));
    this.element = cardFrame('approval', plan.title, this.#badge, this.#changes, this.#formSlot, notes);
    this.element.append(this.#failure, this.#footer);
  }

  update({ state, error, edited }: ApprovalState): void {
    const [tone, glyph, label] = looks[state];
    const isPending = state === 'pending';
    this.element.classList.toggle('is-pending', isPending);
    this.#badge.className = `badge tone-${tone}`;
    fill(this.#badge, icon(glyph), label);
    fill(this.#changes, ...(edited ?? this.#approval.plan.changes).map(changeRow));
    fill(this.#failure, error && failureNote(error));
    // The form keeps what was typed, in case the answer fails and the card opens again.
    this.#formSlot.hidden = !isPending;
    this.#changes.hidden = isPending && this.#form !== undefined;

    if (isPending) {
      if (!this.#controls.parentNode) fill(this.#footer, this.#controls);
    } else if (state === 'expired') {
      fill(this.#footer, h('p', 'card-aside', 'Nothing was changed. Ask again for a new plan.'));
    } else {
      fill(this.#footer, edited && h('p', 'card-aside', 'With your edits.'));
    }
  }

  #toggleForm(): void {
    this.#form = this.#form ? undefined : new EditForm(this.#approval.id, this.#approval.fields);
    fill(this.#formSlot, this.#form?.element);
    fill(this.#edit, this.#form ? 'Cancel' : 'Edit');
    this.update({ id: this.#approval.id, state: 'pending' });
    this.#form?.focus();
  }

  #decide(approved: boolean): void {
    const fields = this.#form?.changedValues();
    this.#host.act({ type: 'decide', id: this.#approval.id, approved, reason: this.#reason.value, fields });
  }
}
