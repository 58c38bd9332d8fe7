import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { commands, type NewServer } from '../api/commands.ts';
import type { DirectoryEntry, Identity } from '../api/queries.ts';
import { plural } from '../format.ts';
import { navigate, serverPath } from '../router.ts';
import { Button } from '../ui/button.tsx';
import { Segmented } from '../ui/controls.tsx';
import { Notice } from '../ui/feedback.tsx';
import { Form, type FormValues, InputField } from '../ui/form.tsx';
import { toast } from '../ui/toast.tsx';
import { CredentialFields, type CredentialKind, credentialKinds, readCredential } from './credential-fields.tsx';

export function RoleNotice({ me }: { me: Identity }): VNode | null {
  if (me.permissions.manageServers) return null;
  return <Notice tone="neutral">Your role cannot create servers. An owner or admin can change your role.</Notice>;
}

interface ServerFormProps {
  me: Identity;
  /** A directory entry fills in the form. */
  entry?: DirectoryEntry;
  /** The children are the fields that say where the tools come from. */
  children: ComponentChildren;
  readSource(values: FormValues): Promise<Partial<NewServer>>;
}

export function ServerForm({ me, entry, children, readSource }: ServerFormProps): VNode {
  const [kind, setKind] = useState<CredentialKind | 'none'>((entry?.credentialKind as CredentialKind) ?? 'none');

  async function create(values: FormValues, form: HTMLFormElement): Promise<void> {
    const server = await commands.createServer({
      ...(await readSource(values)),
      name: values.text('name'),
      description: values.optional('description'),
      credential: kind === 'none' ? undefined : readCredential(kind, values),
    });
    toast(
      `${server.name} is live, with ${server.enabledToolCount} of ${plural(server.toolCount, 'tool')} enabled.`,
    );
    if (form.isConnected) navigate(serverPath(server.id));
  }

  return (
    <>
      <RoleNotice me={me} />
      <div class="card">
        <Form
          submitLabel="Create server"
          readOnly={!me.permissions.manageServers}
          otherActions={<Button onClick={() => navigate('/mcp-servers')}>Cancel</Button>}
          onSubmit={create}
        >
          <InputField label="Name" name="name" defaultValue={entry?.name} required />
          <InputField label="Description" name="description" defaultValue={entry?.description} hint="Optional." />
          <h2 class="form-section">Source</h2>
          {children}
          <h2 class="form-section">Upstream credential</h2>
          <Segmented
            label="Credential kind"
            options={{ none: 'None', ...credentialKinds }}
            value={kind}
            onChange={setKind}
          />
          {kind === entry?.credentialKind && <p class="muted">{entry.credentialHint}</p>}
          {kind !== 'none' && <CredentialFields kind={kind} headerName={entry?.headerName} />}
        </Form>
      </div>
    </>
  );
}
