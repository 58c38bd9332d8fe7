import type { VNode } from 'preact';
import { commands } from '../api/commands.ts';
import type { Gateway } from '../api/queries.ts';
import { gatewayPath, navigate } from '../router.ts';
import { DialogButton, FormDialog } from '../ui/dialog.tsx';
import { type FormValues, InputField } from '../ui/form.tsx';

function GatewayFields({ gateway }: { gateway?: Gateway }): VNode {
  return (
    <>
      <InputField label="Name" name="name" defaultValue={gateway?.name} required />
      <InputField label="Description" name="description" defaultValue={gateway?.description} hint="Optional." />
    </>
  );
}

async function create(values: FormValues): Promise<void> {
  const gateway = await commands.createGateway({
    name: values.text('name'),
    description: values.optional('description'),
  });
  navigate(gatewayPath(gateway.id));
}

function newGatewayDialog(close: () => void): VNode {
  return (
    <FormDialog title="New Gateway" submitLabel="Create Gateway" onSubmit={create} onClose={close}>
      <GatewayFields />
    </FormDialog>
  );
}

export function NewGatewayButton(): VNode {
  return (
    <DialogButton variant="primary" icon="plus" dialog={newGatewayDialog}>
      New Gateway
    </DialogButton>
  );
}

export function RenameGatewayButton({ gateway }: { gateway: Gateway }): VNode {
  const save = (values: FormValues): Promise<unknown> =>
    commands.updateGateway(gateway.id, { name: values.text('name'), description: values.text('description') });
  const dialog = (close: () => void): VNode => (
    <FormDialog title="Rename Gateway" submitLabel="Save" onSubmit={save} onClose={close}>
      <GatewayFields gateway={gateway} />
      <p class="muted">Its URL stays the same, and connected clients stay signed in.</p>
    </FormDialog>
  );
  return <DialogButton dialog={dialog}>Rename</DialogButton>;
}
