import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { commands } from '../../api/commands.ts';
import type { Server } from '../../api/queries.ts';
import {
  CredentialFields,
  type CredentialKind,
  credentialKinds,
  readCredential,
} from '../../parts/credential-fields.tsx';
import { Segmented } from '../../ui/controls.tsx';
import { DialogButton, FormDialog } from '../../ui/dialog.tsx';
import { Form, type FormValues } from '../../ui/form.tsx';
import { Card } from '../../ui/layout.tsx';
import { toast } from '../../ui/toast.tsx';

export function describeCredential({ credential }: Server): string {
  switch (credential?.kind) {
    case undefined:
      return 'Calls carry no credential.';
    case 'bearer':
      return 'Calls carry a stored bearer token.';
    case 'basic':
      return 'Calls carry a stored user name and password.';
    case 'header':
      return `Calls carry a stored ${credential.headerName} header.`;
  }
}

export function CredentialCard({ server }: { server: Server }): VNode {
  const [kind, setKind] = useState<CredentialKind>(server.credential?.kind ?? 'bearer');

  async function save(values: FormValues, form: HTMLFormElement): Promise<void> {
    await commands.setCredential(server.id, readCredential(kind, values));
    form.reset();
    toast('The credential is stored.');
  }

  const removeDialog = (close: () => void): VNode => (
    <FormDialog
      title="Remove the credential?"
      submitLabel="Remove credential"
      variant="danger"
      onSubmit={() => commands.removeCredential(server.id)}
      onClose={close}
    >
      <p>Calls will be sent without it, and the upstream may refuse them.</p>
    </FormDialog>
  );

  return (
    <Card
      title="Upstream credential"
      description={describeCredential(server)}
      actions={server.canEdit && server.credential && <DialogButton dialog={removeDialog}>Remove</DialogButton>}
    >
      {server.canEdit && (
        <>
          <Segmented label="Credential kind" options={credentialKinds} value={kind} onChange={setKind} />
          <Form submitLabel={server.credential ? 'Replace credential' : 'Store credential'} onSubmit={save}>
            <CredentialFields kind={kind} />
          </Form>
        </>
      )}
    </Card>
  );
}
