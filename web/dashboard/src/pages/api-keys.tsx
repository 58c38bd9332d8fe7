import type { VNode } from 'preact';
import { commands } from '../api/commands.ts';
import { type ApiKey, queries } from '../api/queries.ts';
import { formatDate, sentenceCase } from '../format.ts';
import { RoleField, readRole } from '../parts/roles.tsx';
import { SecretDialog } from '../parts/secret.tsx';
import { ConfirmButton, DialogButton } from '../ui/dialog.tsx';
import { Empty, NoPermission } from '../ui/feedback.tsx';
import { InputField } from '../ui/form.tsx';
import { Card, Facts, PageHeader } from '../ui/layout.tsx';
import { type Column, PagedTable } from '../ui/table.tsx';
import type { PageProps } from './props.ts';

const columns: Column<ApiKey>[] = [
  {
    label: 'Key',
    kind: 'main',
    cell: (key) => (
      <>
        <strong>{key.name}</strong>
        <small>
          Ends in <code>{key.hint}</code> · by {key.createdBy}
        </small>
      </>
    ),
  },
  { label: 'Role', cell: (key) => sentenceCase(key.role) },
  { label: 'Created', optional: true, cell: (key) => <span class="muted">{formatDate(key.createdAt)}</span> },
  {
    label: 'Action',
    kind: 'action',
    cell: ({ id, name }) => (
      <ConfirmButton
        label={`Delete ${name}`}
        question={`Delete ${name}?`}
        consequence="Whatever uses this key is refused at once."
        confirmLabel="Delete key"
        onConfirm={() => commands.deleteApiKey(id)}
      >
        Delete
      </ConfirmButton>
    ),
  },
];

const guide = {
  'A script or a backend': 'An API key, sent as a bearer token. Keep it out of web pages.',
  "A person's MCP client": (
    <>
      No key. They sign in through a <a href="/gateways">Gateway</a>.
    </>
  ),
  'A chat in your app': (
    <>
      The embed key on an <a href="/agents">agent's</a> Embed tab, which is safe to publish.
    </>
  ),
};

function newKeyDialog(close: () => void): VNode {
  return (
    <SecretDialog
      title="New API key"
      submitLabel="Create key"
      noun="API key"
      advice="Send it as a bearer token."
      create={async (values) => (await commands.createApiKey(values.text('name'), readRole(values))).key}
      onClose={close}
    >
      <InputField label="Name" name="name" hint="Logs show it as the caller." required />
      <RoleField />
    </SecretDialog>
  );
}

export function ApiKeysPage({ page, me }: PageProps): VNode {
  const { manageMembers } = me.permissions;
  const create = (
    <DialogButton variant="primary" icon="plus" dialog={newKeyDialog}>
      New API key
    </DialogButton>
  );
  return (
    <>
      <PageHeader
        title={page.title}
        description="For programs that call REST, MCP or the command line."
        actions={manageMembers && create}
      />
      {manageMembers ? (
        <div class="card">
          <PagedTable
            label="API keys"
            query={queries.apiKeys}
            columns={columns}
            empty={
              <Empty title="No API keys yet">Give each program its own, with the least role that it needs.</Empty>
            }
          />
        </div>
      ) : (
        <NoPermission>API keys are managed by owners and admins.</NoPermission>
      )}
      <Card title="Which key do I need?">
        <Facts facts={guide} />
      </Card>
    </>
  );
}
