import type { Chart, ChartSpec } from '../types.ts';

export type { Chart, ChartSpec };

/**
 * Draws a chart that fills the width of `container`, and its height if it has one. The chart library loads on
 * first use. Colors follow the `--mcpstack-*` properties.
 */
export async function mountChart(container: HTMLElement, spec: ChartSpec): Promise<Chart> {
  const { Plot } = await import('./plot.ts');
  return new Plot(container, spec);
}
