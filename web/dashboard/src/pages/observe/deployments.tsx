import type { VNode } from 'preact';
import { queries } from '../../api/queries.ts';
import { DeploymentTable } from '../../parts/deployments.tsx';
import { StatusPicker } from '../../parts/request-log.tsx';
import { HistoryRangePicker } from '../../parts/traffic.tsx';
import { PageHeader } from '../../ui/layout.tsx';
import type { PageProps } from '../props.ts';

const outcomes = { error: 'failed', success: 'succeeded' } as const;

export function DeploymentsPage({ page }: PageProps): VNode {
  const filters = { range: page.range, status: page.status && outcomes[page.status] };
  return (
    <>
      <PageHeader
        title="Deployments"
        description="Each one makes a revision of a server's tools. If it fails, the revision before still serves."
      />
      <div class="card">
        <div class="toolbar">
          <StatusPicker page={page} />
          <HistoryRangePicker page={page} />
        </div>
        <DeploymentTable query={(paging) => queries.allDeployments({ ...paging, ...filters })} />
      </div>
    </>
  );
}
