import type { ChartSpec } from '@mcpstack/sdk';
import type { VNode } from 'preact';
import { csvExports } from '../api/exports.ts';
import { queries, type Usage, type UsageRow, type UsageRows } from '../api/queries.ts';
import { formatCost, formatCount, formatDay, formatDollars, formatShare, sentenceCase } from '../format.ts';
import { Chart } from '../ui/chart.tsx';
import { Empty } from '../ui/feedback.tsx';
import { Card, Facts } from '../ui/layout.tsx';
import { type Column, PagedTable } from '../ui/table.tsx';
import { ExportButton } from './export-button.tsx';
import { ModelsLink } from './models-link.tsx';

type Spend = Usage['totals'];
type SpendOverTime = Pick<Usage, 'month' | 'since' | 'totals' | 'byDay'>;

const dayMs = 86_400_000;

const cachedShare = (spend: Spend): string => formatShare(spend.cachedTokens, spend.inputTokens);

function daysOf({ since, month = '' }: SpendOverTime): string[] {
  const days = [];
  for (let at = Date.parse(since.slice(0, 10)); at <= Date.now(); at += dayMs) {
    const day = new Date(at).toISOString().slice(0, 10);
    if (!day.startsWith(month)) break;
    days.push(day);
  }
  return days;
}

function dailyChart(usage: SpendOverTime): ChartSpec {
  const { totals, byDay } = usage;
  const days = daysOf(usage);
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
      <Empty title={`No model calls in this ${usage.month ? 'month' : 'range'}`}>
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

/** Lists every agent or user, the most costly first. Renders nothing unless `totals` has model calls. */
export function Spenders({ rows, totals }: { rows: UsageRows; totals?: Spend }): VNode | null {
  if (!totals?.modelCalls) return null;
  const title = `By ${rows.by}`;
  const columns: Column<UsageRow>[] = [
    { label: sentenceCase(rows.by), kind: 'main', cell: (spend) => spend.name },
    { label: 'Model calls', kind: 'end', cell: (spend) => formatCount(spend.modelCalls) },
    {
      label: 'Tokens',
      kind: 'end',
      optional: true,
      cell: (spend) => formatCount(spend.inputTokens + spend.outputTokens),
    },
    { label: 'Input from cache', kind: 'end', optional: true, cell: cachedShare },
  ];
  const seesCost = totals.costUsd !== undefined;
  const costDiffersFromBudget = seesCost && totals.unpricedTokens > 0;
  if (seesCost) columns.push({ label: 'Cost', kind: 'end', cell: formatCost });
  if (costDiffersFromBudget) {
    columns.push({
      label: 'Budget used',
      kind: 'end',
      optional: true,
      cell: (spend) => formatDollars(spend.budgetUsd ?? 0),
    });
  }
  return (
    <Card
      title={title}
      description={costDiffersFromBudget && 'Each million unpriced tokens use up $1 of a budget.'}
      actions={<ExportButton request={() => csvExports.usage(rows)} />}
    >
      <PagedTable
        label={title}
        query={(paging) => queries.usageRows({ ...paging, ...rows })}
        pageSize={10}
        columns={columns}
      />
    </Card>
  );
}
