import uPlot from 'uplot';
import type { ChartSpec } from '../types.ts';

/** A palette holds resolved colors, since a canvas cannot read custom properties. */
export interface Palette {
  series: string[];
  label: string;
  grid: string;
  font: string;
}

const compactNumbers = new Intl.NumberFormat(undefined, { notation: 'compact', maximumSignificantDigits: 3 });
const days = new Intl.DateTimeFormat(undefined, { month: 'short', day: 'numeric' });
const clock = new Intl.DateTimeFormat(undefined, { hour: '2-digit', minute: '2-digit', hourCycle: 'h23' });
const characterPixels = 6.5;
const barGroupWidth = 0.72;
const widestBarPixels = 36;
const wholeSteps = Array.from({ length: 16 }, (_, power) => [1, 2, 5].map((step) => step * 10 ** power)).flat();

export function dataOf({ labels, times, series }: ChartSpec): uPlot.AlignedData {
  return [times ?? labels.map((_label, index) => index), ...series.map(({ values }) => values)];
}

function timeLabel(milliseconds: number): string {
  const date = new Date(milliseconds);
  return date.getHours() === 0 && date.getMinutes() === 0 ? days.format(date) : clock.format(date);
}

function categoryAxis(labels: string[]): uPlot.Axis {
  const fit = (label: string, room: number): string =>
    label.length > room ? `${label.slice(0, room - 1)}…` : label;
  return {
    space: 44,
    incrs: wholeSteps,
    values: (_plot, splits, _axis, space) =>
      splits.map((index) => fit(labels[index] ?? '', Math.floor(space / characterPixels))),
  };
}

/** The bars of one label stand side by side around it. */
function barPaths(position: number, count: number, step: number): uPlot.Series.PathBuilder | undefined {
  const width = (plot: uPlot): number => {
    const unitsPerPixel = plot.posToVal(1, 'x') - plot.posToVal(0, 'x');
    return Math.min((step * barGroupWidth) / count, widestBarPixels * unitsPerPixel);
  };
  return uPlot.paths.bars?.({
    radius: 0.12,
    disp: {
      x0: { unit: 1, values: (plot) => Array.from(plot.data[0], (x) => x + (position - count / 2) * width(plot)) },
      size: { unit: 1, values: (plot) => [width(plot)] },
    },
  });
}

function smallestStep(xs: ArrayLike<number>): number {
  const steps = Array.from(xs, (x, index) => x - (xs[index - 1] ?? Number.NEGATIVE_INFINITY));
  return xs.length > 1 ? Math.min(...steps) : 1;
}

export function optionsOf(spec: ChartSpec, palette: Palette): Omit<uPlot.Options, 'width' | 'height'> {
  const xs = dataOf(spec)[0];
  const step = smallestStep(xs);
  const isBar = spec.kind === 'bar';
  const isWhole = spec.series.every(({ values }) => values.every((value) => Number.isInteger(value ?? 0)));
  const margin = isBar || xs.length === 1 || !spec.times ? step / 2 : 0;
  const axis: uPlot.Axis = { stroke: palette.label, font: palette.font, ticks: { show: false }, gap: 6 };
  const xLabels: uPlot.Axis = spec.times
    ? { space: 60, values: (_plot, splits) => splits.map(timeLabel) }
    : categoryAxis(spec.labels);

  const series = spec.series.map(({ name }, index): uPlot.Series => {
    const color = palette.series[index];
    if (isBar) {
      return {
        label: name,
        fill: color,
        width: 0,
        paths: barPaths(index, spec.series.length, step),
        points: { show: false },
      };
    }
    // A point between two gaps has no line to show it.
    const isolated = (plot: uPlot): number[] => {
      const values = Array.from(plot.data[index + 1] ?? []);
      return [...values.keys()].filter((at) => values[at - 1] == null && values[at + 1] == null);
    };
    return {
      label: name,
      stroke: color,
      width: 1.75,
      points: { show: false, filter: isolated, size: 5, fill: color },
    };
  });

  return {
    ms: 1,
    padding: [8, 14, 0, 0],
    legend: { show: false },
    cursor: { y: false, drag: { x: false, y: false }, points: isBar ? { show: false } : { size: 7 } },
    scales: {
      x: { time: Boolean(spec.times), range: [(xs[0] ?? 0) - margin, (xs[xs.length - 1] ?? 0) + margin] },
      y: { range: (_plot, low, high) => uPlot.rangeNum(Math.min(0, low), high > 0 ? high : 1, 0.1, true) },
    },
    axes: [
      { ...axis, ...xLabels, size: 24, grid: { show: false } },
      {
        ...axis,
        size: 40,
        space: 32,
        ...(isWhole && { incrs: wholeSteps }),
        grid: { stroke: palette.grid, width: 1 },
        values: (_plot, splits) => splits.map((value) => compactNumbers.format(value)),
      },
    ],
    series: [{}, ...series],
  };
}
