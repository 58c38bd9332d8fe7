import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Query } from '../api/cache.ts';
import { type Deployment, type Paging, queries } from '../api/queries.ts';
import { absent, formatDuration, formatTimestamp } from '../format.ts';
import { serverPath } from '../router.ts';
import { Dialog } from '../ui/dialog.tsx';
import { Empty } from '../ui/feedback.tsx';
import { Age } from '../ui/layout.tsx';
import { type Column, PagedTable } from '../ui/table.tsx';
import { Status } from './status.tsx';

const kindLabels: Record<Deployment['kind'], string> = { create: 'First deployment', refresh: 'Refresh' };

/** In a list across servers, each row has its server's name. */
type Row = Deployment & { serverName?: string };

interface DeploymentTableProps {
  query(paging: Paging): Query<{ items: Row[]; nextCursor?: string }>;
  pageSize?: number;
}

export function DeploymentTable(props: DeploymentTableProps): VNode {
  const [opened, setOpened] = useState<Row>();
  const columns: Column<Row>[] = [
    {
      label: 'Deployment',
      kind: 'main',
      cell: (deployment) => (
        <>
          <button class="row-opener" type="button" aria-haspopup="dialog" onClick={() => setOpened(deployment)}>
            {deployment.serverName && `${deployment.serverName} · `}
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
    <>
      <PagedTable
        {...props}
        label="Deployments"
        columns={columns}
        empty={<Empty title="No deployments match">Creating or refreshing a server makes one.</Empty>}
      />
      {opened && <DeploymentLog deployment={opened} onClose={() => setOpened(undefined)} />}
    </>
  );
}

function DeploymentLog({ deployment, onClose }: { deployment: Row; onClose(): void }): VNode {
  return (
    <Dialog title="Deployment log" onClose={onClose}>
      <p class="muted">
        Started {formatTimestamp(deployment.at)}, and took {formatDuration(deployment.durationMs)}. Newest line
        first.{' '}
        {deployment.serverName && <a href={serverPath(deployment.serverId)}>Open {deployment.serverName}</a>}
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
