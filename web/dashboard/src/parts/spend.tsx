import type { ChartSpec } from '@mcpstack/sdk';
import type { VNode } from 'preact';
import type { Usage } from '../api/queries.ts';
import { formatCost, formatCount, formatDay, formatShare } from '../format.ts';
import { Chart } from '../ui/chart.tsx';
import { Empty } from '../ui/feedback.tsx';
import { Card, Facts } from '../ui/layout.tsx';
import { type Column, Table } from '../ui/table.tsx';
import { ModelsLink } from './models-link.tsx';

type Spend = Usage['totals'];
type SpendOverTime = Pick<Usage, 'since' | 'totals' | 'byDay'>;

const dayMs = 86_400_000;
const rowsShown = 10;

const cachedShare = (spend: Spend): string => formatShare(spend.cachedTokens, spend.inputTokens);

function daysSince(since: string): string[] {
  const days = [];
  for (let at = Date.parse(since.slice(0, 10)); at <= Date.now(); at += dayMs) {
    days.push(new Date(at).toISOString().slice(0, 10));
  }
  return days;
}

function dailyChart({ since, totals, byDay }: SpendOverTime): ChartSpec {
  const days = daysSince(since);
  const spends = new Map(byDay.map((spend) => [spend.name, spend]));
  const measure = totals.costUsd
    ? ({ key: 'costUsd', name: 'Cost', unit: 'USD' } as const)
    : ({ key: 'modelCalls', name: 'Model calls', unit: undefined } as const);
  return {
    title: `${measure.name} by day`,
    kind: 'bar',
    unit: measure.unit,
    labels: days.map(formatDay),
    series: [{ name: measure.name, values: days.map((day) => spends.get(day)?.[measure.key] ?? 0) }],
  };
}

export function SpendSummary({ usage }: { usage: SpendOverTime }): VNode {
  const { totals } = usage;
  if (totals.modelCalls === 0) {
    return (
      <Empty title="No model calls in this range">
        The built-in planner is free, and is not counted. <ModelsLink />
      </Empty>
    );
  }
  const figures = {
    Cost: formatCost(totals),
    'Model calls': formatCount(totals.modelCalls),
    'Input tokens': formatCount(totals.inputTokens),
    'Input from cache': cachedShare(totals),
    'Output tokens': formatCount(totals.outputTokens),
  };
  return (
    <>
      <Facts look="figures" facts={figures} />
      <Chart spec={dailyChart(usage)} />
    </>
  );
}

/** The dearest agents or users. Renders nothing without any. */
export function TopSpenders({ noun, spends }: { noun: 'Agent' | 'User'; spends: Spend[] }): VNode | null {
  if (spends.length === 0) return null;
  const title = `Top ${noun.toLowerCase()}s`;
  const columns: Column<Spend>[] = [
    { label: noun, kind: 'main', cell: (spend) => spend.name },
    { label: 'Model calls', kind: 'end', cell: (spend) => formatCount(spend.modelCalls) },
    {
      label: 'Tokens',
      kind: 'end',
      optional: true,
      cell: (spend) => formatCount(spend.inputTokens + spend.outputTokens),
    },
    { label: 'Input from cache', kind: 'end', optional: true, cell: cachedShare },
  ];
  if (spends.some(formatCost)) columns.push({ label: 'Cost', kind: 'end', cell: formatCost });
  return (
    <Card title={title}>
      <Table label={title} columns={columns} rows={spends.slice(0, rowsShown)} />
    </Card>
  );
}
