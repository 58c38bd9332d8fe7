import type { VNode } from 'preact';
import { liveIntervalMs, useQuery } from '../../api/cache.ts';
import { csvExports } from '../../api/exports.ts';
import { queries } from '../../api/queries.ts';
import { ExportButton } from '../../parts/export-button.tsx';
import { Health } from '../../parts/health.tsx';
import { RequestLogTable, StatusPicker } from '../../parts/request-log.tsx';
import { LatencyChart, RangePicker, TrafficSummary } from '../../parts/traffic.tsx';
import { Loaded } from '../../ui/feedback.tsx';
import { Card, PageHeader } from '../../ui/layout.tsx';
import type { PageProps } from '../props.ts';
import { ServerShares } from './server-shares.tsx';

export function MonitoringPage({ page }: PageProps): VNode {
  const { range, status } = page;
  const stats = useQuery(queries.stats());
  const analytics = useQuery(queries.analytics({ range }), liveIntervalMs * 3);
  return (
    <>
      <PageHeader
        title="Monitoring"
        description="Health, errors and latency of all servers."
        actions={<RangePicker page={page} />}
      />
      <Card title="Health">
        <Loaded state={stats}>{(data) => <Health stats={data} />}</Loaded>
      </Card>
      <Card title="Traffic">
        <Loaded state={analytics}>{(data) => <TrafficSummary traffic={data} />}</Loaded>
      </Card>
      {analytics.data && analytics.data.totals.requests > 0 && (
        <>
          <Card title="Latency">
            <LatencyChart traffic={analytics.data} />
          </Card>
          <ServerShares analytics={analytics.data} />
        </>
      )}
      <Card
        title="Requests"
        actions={
          <>
            <StatusPicker page={page} />
            <ExportButton request={() => csvExports.logs({ range, status })} />
          </>
        }
      >
        <RequestLogTable showsServer query={(paging) => queries.logs({ ...paging, range, status })} />
      </Card>
    </>
  );
}
