import type { VNode } from 'preact';
import { type Gateway, queries } from '../api/queries.ts';
import { NewGatewayButton } from '../parts/gateway-dialogs.tsx';
import { gatewayPath } from '../router.ts';
import { Empty } from '../ui/feedback.tsx';
import { PageHeader } from '../ui/layout.tsx';
import { type Column, PagedTable } from '../ui/table.tsx';
import type { PageProps } from './props.ts';

const columns: Column<Gateway>[] = [
  {
    label: 'Gateway',
    kind: 'main',
    cell: (gateway) => (
      <>
        <a class="row-opener" href={gatewayPath(gateway.id)}>
          {gateway.name}
        </a>
        <small>{gateway.description}</small>
      </>
    ),
  },
  { label: 'Servers', kind: 'end', cell: (gateway) => gateway.servers.length },
  { label: 'Active grants', kind: 'end', optional: true, cell: (gateway) => gateway.activeGrantCount },
];

export function GatewaysPage({ me }: PageProps): VNode {
  return (
    <>
      <PageHeader
        title="Gateways"
        description="One URL for several servers, which MCP clients sign in to with OAuth."
        actions={me.permissions.manageGateways && <NewGatewayButton />}
      />
      <div class="card">
        <PagedTable
          label="Gateways"
          query={queries.gateways}
          pageSize={50}
          columns={columns}
          empty={
            <Empty title="No Gateways yet">With one, people connect their MCP clients without an API key.</Empty>
          }
        />
      </div>
    </>
  );
}
