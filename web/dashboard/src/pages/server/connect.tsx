import type { VNode } from 'preact';
import type { Server } from '../../api/queries.ts';
import { ClientCard } from '../../parts/client-card.tsx';
import { Copyable } from '../../ui/controls.tsx';
import { Card, Facts } from '../../ui/layout.tsx';
import type { ServerTabProps } from '../props.ts';
import { describeCredential } from './credential.tsx';
import { GatewayAttachment } from './gateway-attachment.tsx';

function describeCallers(server: Server): string {
  if (server.isPublic) return 'Anyone. This server needs no token.';
  const bearer = 'an API key or a session token in the Authorization header';
  if (!server.gatewayId) return `Send ${bearer}.`;
  return `Sign in with OAuth through ${server.gatewayName}, or send ${bearer}.`;
}

export function ConnectTab({ server }: ServerTabProps): VNode {
  const signIn = server.gatewayId ? 'oauth' : 'key';
  const isBuiltIn = server.kind === 'built_in';
  const authentication = {
    Callers: describeCallers(server),
    'API keys': server.isPublic ? undefined : (
      <>
        An owner or admin creates them under <a href="/api-keys">API keys</a>.
      </>
    ),
    Upstream: isBuiltIn ? undefined : `${describeCredential(server)} A caller's token is never passed on.`,
  };
  return (
    <>
      <Card title="Hosted URL" description="MCP over Streamable HTTP.">
        <Copyable label="hosted URL" text={server.mcpUrl} />
      </Card>
      <ClientCard endpoint={{ ...server, access: server.isPublic ? 'open' : signIn }} />
      <Card title="Authentication">
        <Facts facts={authentication} />
      </Card>
      {!isBuiltIn && <GatewayAttachment server={server} />}
    </>
  );
}
