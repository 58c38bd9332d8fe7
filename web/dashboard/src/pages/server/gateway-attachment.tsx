import type { VNode } from 'preact';
import { useQuery } from '../../api/cache.ts';
import { largestPage, queries, type Server } from '../../api/queries.ts';
import { DetachButton, useAttachment } from '../../parts/linking.tsx';
import { gatewayPath, withFilters } from '../../router.ts';
import { Loaded } from '../../ui/feedback.tsx';
import { Form, SelectField } from '../../ui/form.tsx';
import { Card } from '../../ui/layout.tsx';

export function GatewayAttachment({ server }: { server: Server }): VNode {
  if (!server.gatewayId) {
    return (
      <Card
        title="Gateway"
        description="None is attached. With one, MCP clients sign in with OAuth and need no API key."
      >
        {server.canEdit && <AttachForm serverId={server.id} />}
      </Card>
    );
  }

  return (
    <Card
      title="Gateway"
      description={
        <>
          Attached to{' '}
          <a href={withFilters(gatewayPath(server.gatewayId), { serverId: server.id })}>{server.gatewayName}</a>.
        </>
      }
      actions={server.canEdit && <DetachButton server={server} />}
    />
  );
}

function AttachForm({ serverId }: { serverId: string }): VNode {
  const state = useQuery(queries.gateways(largestPage));
  const { dialog, attach } = useAttachment();
  return (
    <Loaded state={state}>
      {({ items }) => {
        const editable = items.filter((gateway) => gateway.canEdit);
        if (editable.length === 0) {
          return (
            <p>
              There is no Gateway that you can change. <a href="/gateways">See Gateways</a>
            </p>
          );
        }
        return (
          <>
            <Form submitLabel="Attach" onSubmit={(values) => attach(serverId, values.text('gatewayId'))}>
              <SelectField label="Gateway to attach" name="gatewayId" options={editable} />
            </Form>
            {dialog}
          </>
        );
      }}
    </Loaded>
  );
}
