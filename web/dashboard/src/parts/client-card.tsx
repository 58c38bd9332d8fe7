import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Copyable, Segmented } from '../ui/controls.tsx';
import { Card } from '../ui/layout.tsx';
import { type Client, clientConfig, clientNames, type Endpoint } from './client-config.ts';

export function ClientCard({ endpoint }: { endpoint: Endpoint }): VNode {
  const [client, setClient] = useState<Client>('claudeCode');
  const { place, text } = clientConfig(client, endpoint);
  return (
    <Card
      title="Client configuration"
      description={place}
      actions={<Segmented label="Client" options={clientNames} value={client} onChange={setClient} />}
    >
      <Copyable label="client configuration" text={text} />
    </Card>
  );
}
