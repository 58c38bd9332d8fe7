import type { StaticCards } from '#records';
import { mountChart } from '../chart/mount.ts';
import type { ChartSpec, Insight } from '../types.ts';
import { link } from './controls.ts';
import { type Child, fill, h, part, type ViewHost } from './dom.ts';
import { type IconName, icon } from './icons.ts';

export interface Card {
  element: HTMLElement;
  destroy?(): void;
}

const tones: Record<Insight['tone'], [IconName, string]> = {
  ok: ['check', 'Healthy'],
  info: ['info', 'Info'],
  warning: ['alert', 'Warning'],
  critical: ['alert', 'Critical'],
};

export function cardFrame(className: string, title: string, aside: Child, ...body: Child[]): HTMLElement {
  const header = h('div', 'card-header', h('h3', { dir: 'auto' }, title), aside);
  const card = h('div', { className: `card ${className}`, role: 'group', ariaLabel: title }, header, ...body);
  return part(`card ${className}`, card);
}

function insightCard({ title, summary, tone, metrics, findings, links }: Insight, host: ViewHost): Card {
  const [glyph, toneName] = tones[tone];
  const figures = metrics.map(({ label, value }) => h('div', {}, h('dt', {}, label), h('dd', {}, value)));
  const element = cardFrame(
    'insight',
    title,
    tone !== 'info' && h('span', `badge tone-${tone}`, icon(glyph), host.t(toneName)),
    summary !== '' && h('p', 'card-text', summary),
    figures.length > 0 && h('dl', 'metrics', ...figures),
    findings.length > 0 && h('ul', 'card-list', ...findings.map((finding) => h('li', {}, finding))),
    links.length > 0 &&
      h('div', 'card-links', ...links.map(({ label, route }) => link(route, host, label, icon('arrowRight')))),
  );
  return { element };
}

function chartCard(spec: ChartSpec, { t }: ViewHost): Card {
  const plot = h('div', 'chart-plot');
  const mounted = mountChart(plot, spec).catch(() => {
    fill(plot, h('p', 'card-empty', t('The chart could not load.')));
  });
  return {
    element: cardFrame('chart', spec.title, undefined, plot),
    destroy: () => void mounted.then((chart) => chart?.destroy()),
  };
}

type Specs = Required<StaticCards>;

/** The type check demands a view here for each record in `dashboard::StaticCards`. */
const cardViews: { [Kind in keyof Specs]: (spec: Specs[Kind], host: ViewHost) => Card } = {
  insight: insightCard,
  chart: chartCard,
};

function drawCard<Kind extends keyof Specs>(kind: Kind, spec: Specs[Kind], host: ViewHost): Card {
  return cardViews[kind](spec, host);
}

/** Draws the static card that a step has, if it has one. */
export function staticCard(step: StaticCards, host: ViewHost): Card | undefined {
  for (const kind of Object.keys(cardViews) as (keyof Specs)[]) {
    const spec = step[kind];
    if (spec) return drawCard(kind, spec, host);
  }
  return undefined;
}
