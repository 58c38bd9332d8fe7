import type { VNode } from 'preact';
import { liveIntervalMs, useQuery } from '../../api/cache.ts';
import { queries, type ServerAnalytics } from '../../api/queries.ts';
import { DeploymentTable } from '../../parts/deployments.tsx';
import { RequestLogTable, StatusPicker } from '../../parts/request-log.tsx';
import { LatencyChart, RangePicker, shareColumns, TrafficSummary } from '../../parts/traffic.tsx';
import { setFilters } from '../../router.ts';
import { Picker } from '../../ui/controls.tsx';
import { Empty, Loaded } from '../../ui/feedback.tsx';
import { Card } from '../../ui/layout.tsx';
import { type Column, Table } from '../../ui/table.tsx';
import type { ServerTabProps } from '../props.ts';

const busiestShown = 10;

const toolColumns: Column<ServerAnalytics['byTool'][number]>[] = [
  { label: 'Tool', kind: 'main', cell: (share) => <code>{share.name}</code> },
  ...shareColumns,
];

export function ActivityTab({ server, page }: ServerTabProps): VNode {
  const { range } = page;
  const analytics = useQuery(queries.serverAnalytics(server.id, { range }), liveIntervalMs * 3);
  const filters = { range, status: page.status, tool: page.tool };
  return (
    <>
      <Card title="Requests" actions={<RangePicker page={page} />}>
        <div class="row">
          <StatusPicker page={page} />
          <ToolPicker names={server.tools.map((tool) => tool.name)} selected={page.tool} />
        </div>
        <RequestLogTable query={(paging) => queries.serverLogs(server.id, { ...paging, ...filters })} />
      </Card>
      <Loaded state={analytics}>
        {(data) =>
          data.totals.requests > 0 && (
            <>
              <Card title="Traffic" description={`All tools, over the last ${data.range}.`}>
                <TrafficSummary traffic={data} />
              </Card>
              <Card title="Latency">
                <LatencyChart traffic={data} />
              </Card>
              <Card title="Busiest tools">
                <Table
                  label="Busiest tools"
                  columns={toolColumns}
                  rows={data.byTool.slice(0, busiestShown)}
                  empty={<Empty title="No tool was called" />}
                />
              </Card>
            </>
          )
        }
      </Loaded>
      {server.kind !== 'built_in' && (
        <Card title="Deployments" description="Open one to read its log.">
          <DeploymentTable query={(paging) => queries.deployments(server.id, paging)} pageSize={10} />
        </Card>
      )}
    </>
  );
}

function ToolPicker({ names, selected }: { names: string[]; selected?: string }): VNode {
  // The log also holds calls of tools that a refresh has since removed.
  const options = selected && !names.includes(selected) ? [selected, ...names] : names;
  return (
    <Picker
      label="Tool"
      options={[{ id: '', name: 'All tools' }, ...options.map((name) => ({ id: name, name }))]}
      value={selected ?? ''}
      onChange={(tool) => setFilters({ tool })}
    />
  );
}
