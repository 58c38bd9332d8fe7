import type { VNode } from 'preact';
import { useQuery } from '../../api/cache.ts';
import { queries } from '../../api/queries.ts';
import { SpendSummary, TopSpenders } from '../../parts/spend.tsx';
import { RangePicker, TrafficSummary } from '../../parts/traffic.tsx';
import { Loaded } from '../../ui/feedback.tsx';
import { Card, PageHeader } from '../../ui/layout.tsx';
import type { PageProps } from '../registry.tsx';
import { ServerShares } from './server-shares.tsx';

export function UsagePage({ page, me }: PageProps): VNode {
  const { range } = page;
  const usage = useQuery(queries.usage({ range }));
  const analytics = useQuery(queries.analytics({ range }));
  return (
    <>
      <PageHeader
        title="Usage"
        description="What agents and MCP clients have used."
        actions={<RangePicker page={page} />}
      />
      <Card
        title="Models"
        description={
          me.permissions.viewBilling ? 'Days are in UTC.' : 'Days are in UTC. Your role does not see costs.'
        }
      >
        <Loaded state={usage}>{(data) => <SpendSummary usage={data} />}</Loaded>
      </Card>
      <TopSpenders noun="Agent" spends={usage.data?.byAgent ?? []} />
      <TopSpenders noun="User" spends={usage.data?.byUser ?? []} />
      <Card title="Tool calls">
        <Loaded state={analytics}>{(data) => <TrafficSummary traffic={data} />}</Loaded>
      </Card>
      {analytics.data && <ServerShares analytics={analytics.data} />}
    </>
  );
}
