import type { VNode } from 'preact';
import { commands } from '../../api/commands.ts';
import { plural } from '../../format.ts';
import { DialogButton, FormDialog } from '../../ui/dialog.tsx';
import { type FormValues, InputField } from '../../ui/form.tsx';
import { toast } from '../../ui/toast.tsx';

async function erase(values: FormValues): Promise<void> {
  const { conversations } = await commands.eraseEndUser(values.text('endUser'));
  toast(`The user is erased, with ${plural(conversations, 'conversation')}.`);
}

function erasureDialog(close: () => void): VNode {
  return (
    <FormDialog
      title="Erase a user"
      submitLabel="Erase for good"
      variant="danger"
      onSubmit={erase}
      onClose={close}
    >
      <p>
        This deletes their conversations with all of your agents, and takes their name out of logs, usage and the
        audit log. What was spent stays. It cannot be undone.
      </p>
      <InputField label="User" name="endUser" hint="Exactly as the list of conversations shows it." required />
    </FormDialog>
  );
}

export function EraseUserButton(): VNode {
  return <DialogButton dialog={erasureDialog}>Erase a user</DialogButton>;
}
