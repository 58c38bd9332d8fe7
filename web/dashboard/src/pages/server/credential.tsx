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
import { ConfirmButton } from '../../ui/dialog.tsx';
import { Form, type FormValues } from '../../ui/form.tsx';
import { Card } from '../../ui/layout.tsx';
import { toast } from '../../ui/toast.tsx';

export function describeCredential({ credential }: Server): string {
  switch (credential?.kind) {
    case undefined:
      return 'Calls carry no credential.';
    case 'bearer':
      return 'Calls carry a stored bearer token.';
    case 'auth_gateway':
      return 'Calls carry a JWT that MCP Stack signs for the caller.';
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

  const removal = (
    <ConfirmButton
      question="Remove the credential?"
      consequence="Calls will be sent without it, and the upstream may refuse them."
      confirmLabel="Remove credential"
      onConfirm={() => commands.removeCredential(server.id)}
    >
      Remove
    </ConfirmButton>
  );

  return (
    <Card
      title="Upstream credential"
      description={describeCredential(server)}
      actions={server.canEdit && server.credential && removal}
    >
      {server.canEdit && (
        <>
          <Segmented label="Credential kind" options={credentialKinds} value={kind} onChange={setKind} />
          <Form submitLabel={server.credential ? 'Replace credential' : 'Store credential'} onSubmit={save}>
            <CredentialFields kind={kind} headerName={server.credential?.headerName} />
          </Form>
        </>
      )}
    </Card>
  );
}
