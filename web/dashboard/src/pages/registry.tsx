import type { Routes } from '@mcpstack/sdk';
import type { VNode } from 'preact';
import type { Identity } from '../api/queries.ts';
import { LinkButton } from '../ui/button.tsx';
import { PageHeader } from '../ui/layout.tsx';
import { AgentsPage } from './agents.tsx';
import { GatewayPage } from './gateway.tsx';
import { GatewaysPage } from './gateways.tsx';
import { HomePage } from './home.tsx';
import { ConnectServerPage, GenerateServerPage, NewServerPage } from './new-server.tsx';
import { OAuthConnectPage } from './oauth-connect.tsx';
import { ServerPage } from './server/page.tsx';
import { ServersPage } from './servers.tsx';
import { UnavailablePage } from './unavailable.tsx';

export type ResolvedPage = NonNullable<ReturnType<Routes['resolve']>>;

export interface PageProps {
  page: ResolvedPage;
  me: Identity;
}

/** By pattern of the route table. A route that is missing here says that it is not available yet. */
const pages: Record<string, (props: PageProps) => VNode> = {
  '/': HomePage,
  '/mcp-servers': ServersPage,
  '/mcp-servers/new': NewServerPage,
  '/mcp-servers/new/generate': GenerateServerPage,
  '/mcp-servers/new/connect': ConnectServerPage,
  '/mcp-servers/:serverId': ServerPage,
  '/mcp-servers/:serverId/connect': ServerPage,
  '/mcp-servers/:serverId/tools': ServerPage,
  '/mcp-servers/:serverId/activity': ServerPage,
  '/mcp-servers/:serverId/config': ServerPage,
  '/agents': AgentsPage,
  '/agents/:agentId': AgentsPage,
  '/gateways': GatewaysPage,
  '/gateways/:gatewayId': GatewayPage,
  '/oauth-connect': OAuthConnectPage,
};

export function Page({ page, me }: { page?: ResolvedPage; me: Identity }): VNode {
  if (!page) {
    return (
      <PageHeader
        title="Page not found"
        description="The dashboard has no page at this address."
        actions={<LinkButton href="/">Go to Home</LinkButton>}
      />
    );
  }
  const Content = pages[page.pattern] ?? UnavailablePage;
  // The key keeps one resource's data and drafts off another's page.
  return <Content key={page.gatewayId ?? page.agentId ?? page.serverId} page={page} me={me} />;
}
