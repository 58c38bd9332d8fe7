import type { VNode } from 'preact';
import { useQuery } from '../../api/cache.ts';
import { type Period, queries } from '../../api/queries.ts';
import { formatCount } from '../../format.ts';
import { PeriodPicker } from '../../parts/period.tsx';
import { Spenders, SpendSummary } from '../../parts/spend.tsx';
import { TrafficSummary } from '../../parts/traffic.tsx';
import { Loaded } from '../../ui/feedback.tsx';
import { Card, Facts, PageHeader } from '../../ui/layout.tsx';
import type { PageProps } from '../props.ts';
import { ServerShares } from './server-shares.tsx';

export function UsagePage({ page, me }: PageProps): VNode {
  const period = { range: page.range, month: page.month };
  const usage = useQuery(queries.usage(period));
  const totals = usage.data?.totals;
  return (
    <>
      <PageHeader
        title="Usage"
        description="What agents and MCP clients have used."
        actions={<PeriodPicker page={page} />}
      />
      <Card
        title="Models"
        description={`Days and months are in UTC.${me.permissions.viewBilling ? '' : ' Your role does not see costs.'}`}
      >
        <Loaded state={usage}>{(data) => <SpendSummary usage={data} />}</Loaded>
      </Card>
      <Spenders rows={{ ...period, by: 'agent' }} totals={totals} />
      <Spenders rows={{ ...period, by: 'user' }} totals={totals} />
      {period.month ? (
        <Card title="Tool calls" description="Choose a range to see them over time and by server.">
          <Loaded state={usage}>
            {({ toolCalls }) => (
              <Facts
                look="figures"
                facts={{ 'Counted toward the plan': toolCalls === undefined ? undefined : formatCount(toolCalls) }}
              />
            )}
          </Loaded>
        </Card>
      ) : (
        <ToolCalls range={period.range} />
      )}
    </>
  );
}

function ToolCalls({ range }: Pick<Period, 'range'>): VNode {
  const analytics = useQuery(queries.analytics({ range }));
  return (
    <>
      <Card title="Tool calls">
        <Loaded state={analytics}>{(data) => <TrafficSummary traffic={data} />}</Loaded>
      </Card>
      {analytics.data && <ServerShares analytics={analytics.data} />}
    </>
  );
}
