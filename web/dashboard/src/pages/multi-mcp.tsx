import type { VNode } from 'preact';
import { useQuery } from '../api/cache.ts';
import { type Gateway, largestPage, queries, type ServerSummary } from '../api/queries.ts';
import { plural } from '../format.ts';
import { NewGatewayButton } from '../parts/gateway-dialogs.tsx';
import { AttachButton, DetachButton } from '../parts/linking.tsx';
import { Status } from '../parts/status.tsx';
import { gatewayPath, serverPath } from '../router.ts';
import { Copyable } from '../ui/controls.tsx';
import { Empty, Loaded } from '../ui/feedback.tsx';
import { Card, PageHeader } from '../ui/layout.tsx';
import type { PageProps } from './props.ts';

export function MultiMcpPage({ page, me }: PageProps): VNode {
  const gateways = useQuery(queries.gateways(largestPage));
  const servers = useQuery(queries.servers(largestPage));
  return (
    <>
      <PageHeader
        title={page.title}
        description="Put several servers behind one Gateway URL, so that a client connects once."
        actions={me.permissions.manageGateways && <NewGatewayButton />}
      />
      <Loaded state={gateways}>
        {({ items }) => (
          <Loaded state={servers}>{(all) => <Compositions gateways={items} servers={all.items} />}</Loaded>
        )}
      </Loaded>
    </>
  );
}

function Compositions({ gateways, servers }: { gateways: Gateway[]; servers: ServerSummary[] }): VNode {
  const own = servers.filter(({ kind }) => kind !== 'built_in');
  const byGateway = Map.groupBy(own, ({ gatewayId }) => gatewayId);
  const loose = byGateway.get(undefined);
  return (
    <>
      {gateways.length === 0 && (
        <div class="card">
          <Empty title="No Gateways yet">Create one, and attach the servers that belong together.</Empty>
        </div>
      )}
      {gateways.map((gateway) => (
        <Composition key={gateway.id} gateway={gateway} servers={byGateway.get(gateway.id) ?? []} />
      ))}
      {loose && (
        <Card title="In no Gateway" description="Each is reached at its own URL, with an API key.">
          <ServerList servers={loose} />
        </Card>
      )}
    </>
  );
}

function Composition({ gateway, servers }: { gateway: Gateway; servers: ServerSummary[] }): VNode {
  const toolCount = servers.reduce((sum, server) => sum + server.enabledToolCount, 0);
  return (
    <Card
      title={gateway.name}
      description={
        <>
          {plural(toolCount, 'tool')} from {plural(servers.length, 'server')}.{' '}
          <a href={gatewayPath(gateway.id)}>Grants and requests</a>
        </>
      }
      actions={gateway.canEdit && <AttachButton gateway={gateway} />}
    >
      <Copyable label={`URL of ${gateway.name}`} text={gateway.mcpUrl} />
      {servers.length > 0 && <ServerList servers={servers} />}
    </Card>
  );
}

function ServerList({ servers }: { servers: ServerSummary[] }): VNode {
  return (
    <ul class="list">
      {servers.map((server) => (
        <li key={server.id}>
          <div>
            <a class="row-opener" href={serverPath(server.id)}>
              {server.name}
            </a>
            <small>{plural(server.enabledToolCount, 'enabled tool')}</small>
          </div>
          <Status status={server.status} />
          {server.gatewayId && server.canEdit && <DetachButton server={server} label={`Detach ${server.name}`} />}
        </li>
      ))}
    </ul>
  );
}
