import { type ClientSetup, clientConfig, type McpEndpoint } from '@mcpstack/sdk/dashboard';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Copyable, Segmented } from '../ui/controls.tsx';
import { Card } from '../ui/layout.tsx';

type Client = ClientSetup['client'];

const clientNames: Record<Client, string> = { claudeCode: 'Claude Code', cursor: 'Cursor', vsCode: 'VS Code' };

export function ClientCard({ endpoint: { id, name, mcpUrl, access } }: { endpoint: McpEndpoint }): VNode {
  const [client, setClient] = useState<Client>('claudeCode');
  const { instruction, text } = clientConfig({ client, endpoint: { id, name, mcpUrl, access } });
  return (
    <Card
      title="Client configuration"
      description={instruction}
      actions={<Segmented label="Client" options={clientNames} value={client} onChange={setClient} />}
    >
      <Copyable label="client configuration" text={text} />
    </Card>
  );
}
