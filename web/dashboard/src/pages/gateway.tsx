import type { VNode } from 'preact';
import { useQuery } from '../api/cache.ts';
import { commands } from '../api/commands.ts';
import { type Gateway, type Grant, type Identity, queries } from '../api/queries.ts';
import { RequestLogTable, StatusPicker } from '../parts/request-log.tsx';
import { Resource } from '../parts/resource.tsx';
import { serverColumns } from '../parts/server-columns.tsx';
import { Status } from '../parts/status.tsx';
import { RangePicker, rangeOf } from '../parts/traffic.tsx';
import { useResourceName } from '../shell/resource-names.ts';
import { Copyable } from '../ui/controls.tsx';
import { DialogButton, FormDialog } from '../ui/dialog.tsx';
import { Empty } from '../ui/feedback.tsx';
import { Age, Card, PageHeader } from '../ui/layout.tsx';
import { type Column, PagedTable } from '../ui/table.tsx';
import type { PageProps } from './registry.tsx';

export function GatewayPage(props: PageProps): VNode {
  const state = useQuery(queries.gateway(props.page.gatewayId ?? ''));
  return (
    <Resource noun="Gateway" listPath="/gateways" state={state}>
      {(gateway) => <GatewayContent {...props} gateway={gateway} />}
    </Resource>
  );
}

function GatewayContent({ gateway, page, me }: PageProps & { gateway: Gateway }): VNode {
  useResourceName(gateway);
  const { id } = gateway;
  return (
    <>
      <PageHeader title={gateway.name} description={gateway.description} />
      <Card title="Gateway URL" description="Serves the enabled tools of every linked server.">
        <Copyable label="Gateway URL" text={gateway.mcpUrl} />
      </Card>
      <Card title="Linked servers">
        <PagedTable
          label="Linked servers"
          query={(paging) => queries.linkedServers(id, paging)}
          columns={serverColumns}
          empty={<Empty title="No linked servers">Attach this Gateway on a server's Connect tab.</Empty>}
        />
      </Card>
      <Card title="Grants" description="Each lets one MCP client act for one person.">
        <PagedTable
          label="Grants"
          query={(paging) => queries.grants(id, paging)}
          columns={grantColumns(gateway, me)}
          empty={<Empty title="No grants yet">One appears when someone signs in from an MCP client.</Empty>}
        />
      </Card>
      <Card
        title="Requests"
        actions={
          <>
            <StatusPicker page={page} />
            <RangePicker page={page} />
          </>
        }
      >
        <RequestLogTable
          showsServer
          query={(paging) => queries.gatewayLogs(id, { ...paging, status: page.status, range: rangeOf(page) })}
        />
      </Card>
    </>
  );
}

function grantColumns(gateway: Gateway, me: Identity): Column<Grant>[] {
  const canRevoke = (grant: Grant): boolean =>
    grant.status === 'active' && (gateway.canEdit || grant.user === me.label);
  return [
    {
      label: 'Client',
      kind: 'main',
      cell: (grant) => (
        <>
          <strong>{grant.name}</strong>
          <small>{grant.user}</small>
        </>
      ),
    },
    { label: 'Renewed', optional: true, cell: (grant) => <Age at={grant.renewedAt} /> },
    { label: 'Status', cell: (grant) => <Status status={grant.status} /> },
    {
      label: 'Action',
      kind: 'end',
      cell: (grant) => canRevoke(grant) && <RevokeButton gatewayId={gateway.id} grant={grant} />,
    },
  ];
}

function RevokeButton({ gatewayId, grant }: { gatewayId: string; grant: Grant }): VNode {
  const dialog = (close: () => void): VNode => (
    <FormDialog
      title={`Revoke ${grant.name}?`}
      submitLabel="Revoke grant"
      variant="danger"
      onSubmit={() => commands.revokeGrant(gatewayId, grant.id)}
      onClose={close}
    >
      <p>Its tokens stop working at once. To use this client again, {grant.user} must sign in from it.</p>
    </FormDialog>
  );
  return (
    <DialogButton label={`Revoke ${grant.name} for ${grant.user}`} dialog={dialog}>
      Revoke
    </DialogButton>
  );
}
