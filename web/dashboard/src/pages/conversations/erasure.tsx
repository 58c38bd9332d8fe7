import type { VNode } from 'preact';
import { commands } from '../../api/commands.ts';
import { plural } from '../../format.ts';
import type { Option } from '../../ui/controls.tsx';
import { DialogButton, FormDialog } from '../../ui/dialog.tsx';
import { type FormValues, InputField, SelectField } from '../../ui/form.tsx';
import { toast } from '../../ui/toast.tsx';

async function erase(values: FormValues): Promise<void> {
  const { conversations } = await commands.eraseEndUser(values.text('endUser'), values.optional('agentId'));
  toast(`The user is erased, with ${plural(conversations, 'conversation')}.`);
}

function erasureDialog(agents: Option[], close: () => void): VNode {
  return (
    <FormDialog
      title="Erase a user"
      submitLabel="Erase for good"
      variant="danger"
      onSubmit={erase}
      onClose={close}
    >
      <p>
        This deletes their conversations, and takes their name out of logs, usage and the audit log. What was spent
        stays. It cannot be undone.
      </p>
      <InputField label="User" name="endUser" hint="Exactly as the list of conversations shows it." required />
      <SelectField
        label="Agent"
        name="agentId"
        hint="Choose one if different apps have a user of this name."
        options={[{ id: '', name: 'All agents' }, ...agents]}
      />
    </FormDialog>
  );
}

export function EraseUserButton({ agents }: { agents: Option[] }): VNode {
  return <DialogButton dialog={(close) => erasureDialog(agents, close)}>Erase a user</DialogButton>;
}
