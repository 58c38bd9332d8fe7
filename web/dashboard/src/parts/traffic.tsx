import type { ChartSpec, PageContext } from '@mcpstack/sdk';
import type { VNode } from 'preact';
import type { ServerAnalytics } from '../api/queries.ts';
import { formatCount, formatDuration, formatShare } from '../format.ts';
import { setFilters } from '../router.ts';
import { Chart } from '../ui/chart.tsx';
import { Segmented } from '../ui/controls.tsx';
import { Empty } from '../ui/feedback.tsx';
import { Facts } from '../ui/layout.tsx';
import type { Column } from '../ui/table.tsx';

type Traffic = Pick<ServerAnalytics, 'totals' | 'series'>;
type Range = NonNullable<PageContext['range']>;

const ranges = { '1h': '1h', '24h': '24h', '7d': '7d', '30d': '30d' };

export function RangePicker({ page }: { page: PageContext }): VNode {
  return (
    <Segmented<Range>
      label="Time range"
      options={ranges}
      value={page.range}
      onChange={(range) => setFilters({ range, month: undefined })}
    />
  );
}

/** Picks a range for a history, which is shown whole until a range is chosen. */
export function HistoryRangePicker({ page }: { page: PageContext }): VNode {
  return (
    <Segmented<Range | 'all'>
      label="Time range"
      options={{ ...ranges, all: 'All time' }}
      value={page.range ?? 'all'}
      onChange={(range) => setFilters({ range: range === 'all' ? undefined : range })}
    />
  );
}

function timeAxis({ series }: Traffic): Pick<ChartSpec, 'labels' | 'times'> {
  return { labels: series.map(({ at }) => at), times: series.map(({ at }) => Date.parse(at)) };
}

function NoTraffic(): VNode {
  return <Empty title="No requests in this range">Calls to a hosted URL are counted here.</Empty>;
}

export function TrafficSummary({ traffic }: { traffic: Traffic }): VNode {
  const { totals, series } = traffic;
  if (totals.requests === 0) return <NoTraffic />;
  const figures = {
    Requests: formatCount(totals.requests),
    'Error rate': formatShare(totals.errors, totals.requests),
    'Median latency': formatDuration(totals.p50Ms),
    'p95 latency': formatDuration(totals.p95Ms),
  };
  // A line would seem to plunge at the last interval, which is still filling.
  const bars: ChartSpec['series'] = [
    { name: 'Requests', values: series.map((point) => point.requests) },
    { name: 'Errors', values: series.map((point) => point.errors), tone: 'danger' },
  ];
  return (
    <>
      <Facts look="figures" facts={figures} />
      <Chart spec={{ title: 'Requests and errors', kind: 'bar', ...timeAxis(traffic), series: bars }} />
    </>
  );
}

export function LatencyChart({ traffic }: { traffic: Traffic }): VNode {
  if (traffic.totals.requests === 0) return <NoTraffic />;
  const lines = (['p50', 'p95', 'p99'] as const).map((name) => ({
    name,
    values: traffic.series.map((point) => point[`${name}Ms`] ?? null),
  }));
  return (
    <Chart
      spec={{ title: 'Latency percentiles', kind: 'line', unit: 'ms', ...timeAxis(traffic), series: lines }}
    />
  );
}

type Share = ServerAnalytics['byTool'][number];

/** These columns hold the figures of one server or tool, and follow a column that names it. */
export const shareColumns: Column<Share>[] = [
  { label: 'Requests', kind: 'end', cell: (share) => formatCount(share.requests) },
  { label: 'Errors', kind: 'end', cell: (share) => formatShare(share.errors, share.requests) },
  { label: 'p95', kind: 'end', optional: true, cell: (share) => formatDuration(share.p95Ms) },
];
