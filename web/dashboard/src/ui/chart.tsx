import { type ChartSpec, type Chart as MountedChart, mountChart } from '@mcpstack/sdk/chart';
import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { ErrorNotice } from './feedback.tsx';

export function Chart({ spec }: { spec: ChartSpec }): VNode {
  const container = useRef<HTMLDivElement>(null);
  const [chart, setChart] = useState<MountedChart>();
  const [hasFailed, setFailed] = useState(false);

  useEffect(() => {
    if (!container.current) return;
    const mounting = mountChart(container.current, spec);
    mounting.then(setChart, () => setFailed(true));
    return () =>
      void mounting.then(
        (mounted) => mounted.destroy(),
        () => {},
      );
  }, []);

  // Polling mostly brings the same numbers, and a redraw would drop the tooltip.
  useEffect(() => chart?.update(spec), [chart, JSON.stringify(spec)]);

  if (hasFailed) return <ErrorNotice error="The chart could not be loaded. Reload the page." />;
  return <div ref={container} class="chart" />;
}
