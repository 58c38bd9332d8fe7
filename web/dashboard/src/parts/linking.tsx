import type { VNode } from 'preact';
import { useQuery } from '../api/cache.ts';
import { changes, type Plan } from '../api/changes.ts';
import { type Gateway, largestPage, queries, type ServerSummary } from '../api/queries.ts';
import { DialogButton, FormDialog } from '../ui/dialog.tsx';
import { Loaded } from '../ui/feedback.tsx';
import { SelectField } from '../ui/form.tsx';
import { PlanButton, useReview } from './plan.tsx';

export function DetachButton({ server, label }: { server: ServerSummary; label?: string }): VNode {
  return (
    <PlanButton
      label={label}
      change={changes.detachGateway(server.id)}
      question={`Detach ${server.name} from its Gateway?`}
      confirmLabel="Detach Gateway"
    >
      Detach
    </PlanButton>
  );
}

const leavesGateway = (plan: Plan): boolean => plan.changes.some(({ before }) => before !== undefined);

/** Attaching asks first if it takes the server away from another Gateway. */
export function useAttachment(): {
  dialog?: VNode;
  attach(serverId: string, gatewayId: string): Promise<unknown>;
} {
  const { dialog, submit } = useReview();
  const wording = { question: 'Move the server to another Gateway?', confirmLabel: 'Move server' };
  return {
    dialog,
    attach: (serverId, gatewayId) => submit(changes.attachGateway(serverId, gatewayId), wording, leavesGateway),
  };
}

function AttachDialog({ gateway, onClose }: { gateway: Gateway; onClose(): void }): VNode {
  const { dialog, attach } = useAttachment();
  return (
    <FormDialog
      title={`Attach a server to ${gateway.name}`}
      submitLabel="Attach"
      next={dialog}
      onSubmit={(values) => attach(values.text('serverId'), gateway.id)}
      onClose={onClose}
    >
      <ServerField gatewayId={gateway.id} />
    </FormDialog>
  );
}

export function AttachButton({ gateway }: { gateway: Gateway }): VNode {
  return (
    <DialogButton
      icon="plus"
      label={`Attach server to ${gateway.name}`}
      dialog={(close) => <AttachDialog gateway={gateway} onClose={close} />}
    >
      Attach server
    </DialogButton>
  );
}

function ServerField({ gatewayId }: { gatewayId: string }): VNode {
  return (
    <Loaded state={useQuery(queries.servers(largestPage))}>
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
