import type { VNode } from 'preact';
import { useQuery } from '../api/cache.ts';
import { commands } from '../api/commands.ts';
import { everything, type Gateway, queries, type ServerSummary } from '../api/queries.ts';
import { ConfirmButton, DialogButton, FormDialog } from '../ui/dialog.tsx';
import { Loaded } from '../ui/feedback.tsx';
import { SelectField } from '../ui/form.tsx';

export function DetachButton({ server, label }: { server: ServerSummary; label?: string }): VNode {
  return (
    <ConfirmButton
      label={label}
      question={`Detach ${server.gatewayName}?`}
      consequence={`Clients that signed in through it lose the tools of ${server.name}.`}
      confirmLabel="Detach Gateway"
      onConfirm={() => commands.detachGateway(server.id)}
    >
      Detach
    </ConfirmButton>
  );
}

export function AttachButton({ gateway }: { gateway: Gateway }): VNode {
  const dialog = (close: () => void): VNode => (
    <FormDialog
      title={`Attach a server to ${gateway.name}`}
      submitLabel="Attach"
      onSubmit={(values) => commands.attachGateway(values.text('serverId'), gateway.id)}
      onClose={close}
    >
      <ServerField gatewayId={gateway.id} />
    </FormDialog>
  );
  return (
    <DialogButton icon="plus" label={`Attach server to ${gateway.name}`} dialog={dialog}>
      Attach server
    </DialogButton>
  );
}

function ServerField({ gatewayId }: { gatewayId: string }): VNode {
  return (
    <Loaded state={useQuery(queries.servers(everything))}>
      {({ items }) => {
        const options = items
          .filter((server) => server.canEdit && server.gatewayId !== gatewayId)
          .map(({ id, name, gatewayName }) => ({
            id,
            name: gatewayName ? `${name} (leaves ${gatewayName})` : name,
          }));
        const hint =
          options.length > 0
            ? "The Gateway's clients get its enabled tools."
            : 'There is no other server that you can change.';
        return (
          <SelectField
            label="Server"
            name="serverId"
            options={[{ id: '', name: 'Choose a server' }, ...options]}
            hint={hint}
            required
          />
        );
      }}
    </Loaded>
  );
}
