import type { VNode } from 'preact';
import { useQuery } from '../api/cache.ts';
import { changes } from '../api/changes.ts';
import { csvExports } from '../api/exports.ts';
import { type Gateway, type Grant, queries } from '../api/queries.ts';
import { ClientCard } from '../parts/client-card.tsx';
import { DeletionCard } from '../parts/deletion.tsx';
import { ExportButton } from '../parts/export-button.tsx';
import { RenameGatewayButton } from '../parts/gateway-dialogs.tsx';
import { AttachButton } from '../parts/linking.tsx';
import { RequestLogTable, StatusPicker } from '../parts/request-log.tsx';
import { ResourcePage } from '../parts/resource-page.tsx';
import { RevokeButton } from '../parts/revoke-grant.tsx';
import { serverColumns } from '../parts/server-columns.tsx';
import { Status } from '../parts/status.tsx';
import { RangePicker } from '../parts/traffic.tsx';
import { Copyable } from '../ui/controls.tsx';
import { Empty } from '../ui/feedback.tsx';
import { Age, Card, PageHeader } from '../ui/layout.tsx';
import { type Column, PagedTable } from '../ui/table.tsx';
import type { PageProps } from './props.ts';

export function GatewayPage(props: PageProps): VNode {
  const state = useQuery(queries.gateway(props.page.gatewayId ?? ''));
  return (
    <ResourcePage noun="Gateway" listPath="/gateways" state={state}>
      {(gateway) => <GatewayContent {...props} gateway={gateway} />}
    </ResourcePage>
  );
}

function GatewayContent({ gateway, page, me }: PageProps & { gateway: Gateway }): VNode {
  const { id } = gateway;
  const filters = { status: page.status, range: page.range };
  return (
    <>
      <PageHeader
        title={gateway.name}
        description={gateway.description}
        actions={gateway.canEdit && <RenameGatewayButton gateway={gateway} />}
      />
      <Card title="Gateway URL" description="Serves the enabled tools of every linked server.">
        <Copyable label="Gateway URL" text={gateway.mcpUrl} />
      </Card>
      <ClientCard endpoint={{ ...gateway, access: 'oauth' }} />
      <Card title="Linked servers" actions={gateway.canEdit && <AttachButton gateway={gateway} />}>
        <PagedTable
          label="Linked servers"
          query={(paging) => queries.linkedServers(id, paging)}
          columns={serverColumns}
          empty={<Empty title="No linked servers">Its URL offers no tools until a server is attached.</Empty>}
        />
      </Card>
      <Card title="Grants" description="Each lets one MCP client act for one person.">
        <PagedTable
          label="Grants"
          query={(paging) => queries.grants(id, paging)}
          columns={grantColumns(id)}
          empty={<Empty title="No grants yet">One appears when someone signs in from an MCP client.</Empty>}
        />
      </Card>
      <Card
        title="Requests"
        description="Calls made at its URL, or with one of its grants."
        actions={
          <>
            <StatusPicker page={page} />
            <RangePicker page={page} />
            <ExportButton request={() => csvExports.logs({ ...filters, gatewayId: id })} />
          </>
        }
      >
        <RequestLogTable showsServer query={(paging) => queries.gatewayLogs(id, { ...paging, ...filters })} />
      </Card>
      {me.permissions.manageGateways && (
        <DeletionCard
          noun="Gateway"
          name={gateway.name}
          consequence="Its grants end at once. Its servers stay, detached."
          listPath="/gateways"
          deletion={changes.deleteGateway(id)}
        />
      )}
    </>
  );
}

function grantColumns(gatewayId: string): Column<Grant>[] {
  return [
    {
      label: 'Client',
      kind: 'main',
      cell: (grant) => (
        <>
          <strong>{grant.name}</strong>
          <small>{grant.server ? `${grant.user} · Only ${grant.server}` : grant.user}</small>
          {grant.status === 'suspended' && <small>It works again if that server is attached again.</small>}
        </>
      ),
    },
    { label: 'Renewed', optional: true, cell: (grant) => <Age at={grant.renewedAt} /> },
    { label: 'Status', cell: (grant) => <Status status={grant.status} /> },
    {
      label: 'Action',
      kind: 'action',
      cell: (grant) => grant.canRevoke && <RevokeButton gatewayId={gatewayId} grant={grant} user={grant.user} />,
    },
  ];
}
