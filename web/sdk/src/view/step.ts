import type { Step } from '../protocol.ts';
import { type Child, fill, h } from './dom.ts';
import { failureNote } from './failure.ts';
import { formatDuration, formatJson } from './format.ts';
import { type IconName, icon } from './icons.ts';

const looks: Record<Step['state'], [IconName, string]> = {
  running: ['spinner', 'Running'],
  held: ['clock', 'Waiting for approval'],
  done: ['check', 'Done'],
  failed: ['cross', 'Failed'],
  skipped: ['dash', 'Not run'],
};

const decisions = { approved: 'Approved by you.', declined: 'Declined.', expired: 'The approval expired.' };

function section(title: string, json: string | undefined): Child[] {
  if (json === undefined) return [];
  return [h('div', 'caption', title), h('pre', { tabIndex: 0 }, formatJson(json || '{}'))];
}

/** One tool call: a line that expands to its arguments and result, and under it any card that it shows. */
export class StepView {
  readonly #summary = h('summary');
  readonly #body = h('div', 'step-body');
  readonly #details = h('details', { ontoggle: () => this.#drawBody() }, this.#summary, this.#body);
  readonly #failure = h('div', 'step-failure');
  readonly #cards = h('div', 'step-cards');
  readonly element = h('div', 'step', this.#details, this.#cards, this.#failure);
  #step?: Step;

  update(step: Step): void {
    this.#step = step;
    const [glyph, state] = looks[step.state];
    const where = step.source === 'server' ? 'Server via Gateway' : 'Browser';
    this.#details.className = `is-${step.state}`;
    fill(
      this.#summary,
      h('span', { className: 'step-state', role: 'img', ariaLabel: state }, icon(glyph)),
      h('span', { className: 'step-label', title: step.label }, step.label),
      h('span', 'step-meta', where, step.durationMs !== undefined && ` · ${formatDuration(step.durationMs)}`),
      icon('chevron'),
    );
    fill(this.#failure, step.error && failureNote(step.error));
    this.#drawBody();
  }

  addCard(card: HTMLElement): void {
    this.#cards.append(card);
  }

  #drawBody(): void {
    const step = this.#step;
    if (!step || !this.#details.open) return;
    const route =
      step.source === 'server'
        ? 'a server tool, called through the Gateway.'
        : 'a browser tool, run in this page.';
    fill(
      this.#body,
      h('p', {}, h('code', {}, step.name), ` is ${route} `, step.decision && decisions[step.decision]),
      ...section('Arguments', step.arguments),
      ...section('Result', step.result),
    );
  }
}
