import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Server } from '../../api/queries.ts';
import { Copyable, Segmented } from '../../ui/controls.tsx';
import { Card, Facts } from '../../ui/layout.tsx';
import { type Client, clientConfig, clientNames } from './client-config.ts';
import { describeCredential } from './credential.tsx';
import { GatewayAttachment } from './gateway-attachment.tsx';
import type { TabProps } from './page.tsx';

function describeCallers(server: Server): string {
  if (server.isPublic) return 'Anyone. This server needs no token.';
  const bearer = 'an API key or a session token in the Authorization header';
  if (!server.gatewayId) return `Send ${bearer}.`;
  return `Sign in with OAuth through ${server.gatewayName}, or send ${bearer}.`;
}

export function ConnectTab({ server }: TabProps): VNode {
  const [client, setClient] = useState<Client>('claudeCode');
  const { place, text } = clientConfig(client, server);
  const isBuiltIn = server.kind === 'built_in';
  const authentication = {
    Callers: describeCallers(server),
    'API keys': server.isPublic ? undefined : (
      <>
        An owner or admin runs <code>mcpstack login</code>, then <code>mcpstack api-keys create</code>.
      </>
    ),
    Upstream: isBuiltIn ? undefined : `${describeCredential(server)} A caller's token is never passed on.`,
  };
  return (
    <>
      <Card title="Hosted URL" description="MCP over Streamable HTTP.">
        <Copyable label="hosted URL" text={server.mcpUrl} />
      </Card>
      <Card
        title="Client configuration"
        description={place}
        actions={<Segmented label="Client" options={clientNames} value={client} onChange={setClient} />}
      >
        <Copyable label="client configuration" text={text} />
      </Card>
      <Card title="Authentication">
        <Facts facts={authentication} />
      </Card>
      {!isBuiltIn && <GatewayAttachment server={server} />}
    </>
  );
}
