import uPlot from 'uplot';
import plotStyles from 'uplot/dist/uPlot.min.css?inline';
import chartStyles from '../styles/chart.css?inline';
import { constructSheet } from '../styles/construct.ts';
import theme from '../styles/theme.css?inline';
import type { Chart, ChartSpec } from '../types.ts';
import { fill, h } from '../view/dom.ts';
import { formatMoment, formatNumber } from '../view/format.ts';
import { dataOf, optionsOf } from './options.ts';

const sheet = constructSheet(theme, plotStyles, chartStyles);
const tooltipGapPixels = 10;

function swatch({ series }: ChartSpec, index: number): HTMLElement {
  return h('i', `swatch series-${series[index]?.tone ?? index % 6}`);
}

function withUnit(value: number | null | undefined, unit = ''): string {
  if (value === null || value === undefined) return 'No data';
  return `${formatNumber(value)}${unit === '%' ? '' : ' '}${unit}`.trim();
}

/** Puts a chart's figures into words, for those who cannot see the canvas. */
function describe({ title, series, unit }: ChartSpec): string {
  const ranges = series.map(({ name, values }) => {
    const known = values.filter((value) => value !== null);
    if (known.length === 0) return `${name}: no data.`;
    return `${name}: between ${formatNumber(Math.min(...known))} and ${withUnit(Math.max(...known), unit)}.`;
  });
  return [`${title}.`, ...ranges].join(' ');
}

/** Draws a uPlot chart in its own shadow root, so that it looks the same in the chat and on a page. */
export class Plot implements Chart {
  readonly #host = h('div');
  readonly #legend = h('div', 'legend');
  readonly #tooltip = h('div', { className: 'tooltip', hidden: true });
  readonly #area = h('div', { className: 'area', role: 'img' });
  readonly #sizes = new ResizeObserver(() => this.#resize());
  #spec: ChartSpec;
  #plot?: uPlot;

  constructor(container: HTMLElement, spec: ChartSpec) {
    this.#spec = spec;
    const root = this.#host.attachShadow({ mode: 'open' });
    root.adoptedStyleSheets = [sheet];
    root.append(this.#legend, this.#area);
    container.append(this.#host);
    // The legend's color has a transition only so that a change of theme, however made, fires this.
    this.#legend.ontransitionend = () => this.#draw();
    this.#sizes.observe(this.#area);
    this.#draw();
  }

  update(spec: ChartSpec): void {
    this.#spec = spec;
    this.#draw();
  }

  destroy(): void {
    this.#sizes.disconnect();
    this.#plot?.destroy();
    this.#host.remove();
  }

  #size(): { width: number; height: number } {
    return { width: this.#area.clientWidth, height: this.#area.clientHeight };
  }

  #resize(): void {
    if (this.#plot) this.#plot.setSize(this.#size());
    else this.#draw();
  }

  #draw(): void {
    const spec = this.#spec;
    this.#plot?.destroy();
    this.#plot = undefined;
    // Until the chart is laid out, it has neither size nor colors.
    if (this.#area.clientWidth === 0) return;

    const swatches = spec.series.map((_series, index) => swatch(spec, index));
    const entries = spec.series.map(({ name }, index) => h('span', {}, swatches[index], name));
    fill(this.#legend, h('span', 'unit', spec.unit), ...entries);
    this.#area.ariaLabel = describe(spec);

    const { color, borderTopColor, fontFamily } = getComputedStyle(this.#legend);
    const series = swatches.map((each) => getComputedStyle(each).color);
    const options = optionsOf(spec, { series, label: color, grid: borderTopColor, font: `11px ${fontFamily}` });
    const hooks = { setCursor: [(plot: uPlot) => this.#showTooltip(plot)] };
    this.#plot = new uPlot({ ...options, ...this.#size(), hooks }, dataOf(spec), this.#area);
    this.#plot.over.append(this.#tooltip);
  }

  #showTooltip({ cursor: { idx, left = 0 }, over }: uPlot): void {
    const spec = this.#spec;
    this.#tooltip.hidden = typeof idx !== 'number';
    if (typeof idx !== 'number') return;

    const time = spec.times?.[idx];
    const rows = spec.series.map(({ name, values }, index) =>
      h('div', {}, swatch(spec, index), h('span', {}, name), h('b', {}, withUnit(values[idx], spec.unit))),
    );
    fill(this.#tooltip, h('strong', {}, time === undefined ? spec.labels[idx] : formatMoment(time)), ...rows);
    const width = this.#tooltip.offsetWidth;
    const fitsAfter = left + tooltipGapPixels + width <= over.clientWidth;
    const x = fitsAfter ? left + tooltipGapPixels : Math.max(-over.offsetLeft, left - tooltipGapPixels - width);
    this.#tooltip.style.left = `${x}px`;
  }
}
