import type { VNode } from 'preact';
import { commands } from '../api/commands.ts';
import { gatewayPath, navigate } from '../router.ts';
import { DialogButton, FormDialog } from '../ui/dialog.tsx';
import { type FormValues, InputField } from '../ui/form.tsx';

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
      <InputField label="Name" name="name" required />
      <InputField label="Description" name="description" hint="Optional." />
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
