import type { VNode } from 'preact';
import { type AgentExposure, queries, type ServerSummary } from '../api/queries.ts';
import { plural } from '../format.ts';
import { credentialKinds } from '../parts/credential-fields.tsx';
import { usePublicOrigin } from '../parts/public-origin.ts';
import { agentPath, serverPath } from '../router.ts';
import { Copyable } from '../ui/controls.tsx';
import { Badge, Empty } from '../ui/feedback.tsx';
import { Card, PageHeader } from '../ui/layout.tsx';
import { type Column, PagedTable } from '../ui/table.tsx';
import type { PageProps } from './props.ts';

function describeCallers({ isPublic, gatewayName }: ServerSummary): string {
  if (isPublic) return 'Open to anyone';
  return gatewayName ? `OAuth through ${gatewayName}, or an API key` : 'API key';
}

const serverColumns: Column<ServerSummary>[] = [
  {
    label: 'Server, and how clients sign in',
    kind: 'main',
    cell: (server) => (
      <>
        <a class="row-opener" href={serverPath(server.id, 'connect')}>
          {server.name}
        </a>
        <small>{describeCallers(server)}</small>
      </>
    ),
  },
  {
    label: 'Upstream credential',
    kind: 'end',
    cell: ({ kind, credentialKind }) =>
      credentialKind ? (
        <Badge tone="ok">{credentialKinds[credentialKind]}</Badge>
      ) : (
        <span class="muted">{kind === 'built_in' ? 'No upstream' : 'None'}</span>
      ),
  },
];

const agentColumns: Column<AgentExposure>[] = [
  {
    label: 'Agent, and its origins',
    kind: 'main',
    cell: (agent) => (
      <>
        <a class="row-opener" href={agentPath(agent.id, 'config')}>
          {agent.name}
        </a>
        <small>{agent.allowedOrigins.join(', ') || 'No origin is allowed'}</small>
      </>
    ),
  },
  {
    label: 'Anonymous use',
    optional: true,
    cell: (agent) => (agent.requireToken ? 'Refused' : plural(agent.publicToolCount, 'public read')),
  },
  {
    label: 'App auth',
    kind: 'end',
    cell: ({ issuer }) => (issuer ? <Badge tone="ok">On</Badge> : <Badge>Off</Badge>),
  },
];

export function AuthConfigPage({ page }: PageProps): VNode {
  const origin = usePublicOrigin();
  return (
    <>
      <PageHeader
        title={page.title}
        description="Who can call each server and agent, and what your APIs are sent."
      />
      <Card title="Servers" description="A caller's own token is never passed on to an upstream.">
        <PagedTable label="Servers" query={queries.servers} columns={serverColumns} />
      </Card>
      <Card title="Agents" description="With app auth, your app's JWT says who each visitor is.">
        <PagedTable
          label="Agents"
          query={queries.agentExposure}
          columns={agentColumns}
          empty={<Empty title="No agents of your own yet" />}
        />
      </Card>
      <Card
        title="AuthGateway keys"
        description="A server with the AuthGateway credential sends your API a JWT for each call. Verify it with these keys."
      >
        <Copyable label="JWKS URL" text={`${origin}/.well-known/jwks.json`} />
      </Card>
    </>
  );
}
