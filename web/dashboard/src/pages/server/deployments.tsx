import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { type Deployment, queries } from '../../api/queries.ts';
import { absent, formatDuration, formatTimestamp } from '../../format.ts';
import { Status } from '../../parts/status.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { Empty } from '../../ui/feedback.tsx';
import { Age, Card } from '../../ui/layout.tsx';
import { type Column, PagedTable } from '../../ui/table.tsx';

const kindLabels: Record<Deployment['kind'], string> = { create: 'First deployment', refresh: 'Refresh' };

export function Deployments({ serverId }: { serverId: string }): VNode {
  const [opened, setOpened] = useState<Deployment>();
  const columns: Column<Deployment>[] = [
    {
      label: 'Deployment',
      kind: 'main',
      cell: (deployment) => (
        <>
          <button class="row-opener" type="button" aria-haspopup="dialog" onClick={() => setOpened(deployment)}>
            {kindLabels[deployment.kind]} by {deployment.actor}
          </button>
          <small>{deployment.summary}</small>
        </>
      ),
    },
    { label: 'Status', cell: (deployment) => <Status status={deployment.status} /> },
    { label: 'Revision', kind: 'end', optional: true, cell: (deployment) => deployment.revision ?? absent },
    { label: 'When', kind: 'end', optional: true, cell: (deployment) => <Age at={deployment.at} /> },
  ];
  return (
    <Card title="Deployments" description="Open one to read its log.">
      <PagedTable
        label="Deployments"
        query={(paging) => queries.deployments(serverId, paging)}
        pageSize={10}
        columns={columns}
        empty={<Empty title="No deployments yet" />}
      />
      {opened && <DeploymentLog deployment={opened} onClose={() => setOpened(undefined)} />}
    </Card>
  );
}

function DeploymentLog({ deployment, onClose }: { deployment: Deployment; onClose(): void }): VNode {
  return (
    <Dialog title="Deployment log" onClose={onClose}>
      <p class="muted">
        Started {formatTimestamp(deployment.at)}, and took {formatDuration(deployment.durationMs)}. Newest line
        first.
      </p>
      <PagedTable
        label="Log lines"
        query={(paging) => queries.deploymentLogs(deployment.serverId, { ...paging, deploymentId: deployment.id })}
        columns={[
          { label: 'Level', cell: (line) => <Status status={line.level} /> },
          { label: 'Message', kind: 'main', cell: (line) => line.message },
        ]}
        empty={<Empty title="Nothing was logged" />}
      />
    </Dialog>
  );
}
