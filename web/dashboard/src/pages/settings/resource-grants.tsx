import type { VNode } from 'preact';
import { useQuery } from '../../api/cache.ts';
import { commands } from '../../api/commands.ts';
import { largestPage, queries, type ResourceGrant } from '../../api/queries.ts';
import { describeResource } from '../../parts/resources.ts';
import { ConfirmButton, DialogButton, FormDialog } from '../../ui/dialog.tsx';
import { Empty, Loaded } from '../../ui/feedback.tsx';
import { SelectField } from '../../ui/form.tsx';
import { Card } from '../../ui/layout.tsx';
import { type Column, Table } from '../../ui/table.tsx';

const columns: Column<ResourceGrant & { id: string }>[] = [
  {
    label: 'Grant',
    kind: 'main',
    cell: (grant) => (
      <>
        <strong>{grant.email}</strong>
        <small>Editor of {grant.resourceName}</small>
      </>
    ),
  },
  {
    label: 'Action',
    kind: 'action',
    cell: ({ email, resourceName, resourceId, userId }) => (
      <ConfirmButton
        label={`Revoke ${resourceName} from ${email}`}
        question={`Revoke the grant on ${resourceName}?`}
        consequence={`${email} keeps only what their role allows.`}
        confirmLabel="Revoke grant"
        onConfirm={() => commands.revokeResource(resourceId, userId)}
      >
        Revoke
      </ConfirmButton>
    ),
  },
];

export function ResourceGrants(): VNode {
  const add = (
    <DialogButton icon="plus" dialog={(close) => <GrantDialog onClose={close} />}>
      Add grant
    </DialogButton>
  );
  return (
    <Card title="Resource grants" description="Let a viewer edit one server, agent or Gateway." actions={add}>
      <Loaded state={useQuery(queries.resourceGrants())}>
        {({ items }) => (
          <Table
            label="Resource grants"
            columns={columns}
            rows={items.map((grant) => ({ ...grant, id: `${grant.userId} ${grant.resourceId}` }))}
            empty={<Empty title="No grants" />}
          />
        )}
      </Loaded>
    </Card>
  );
}

function GrantDialog({ onClose }: { onClose(): void }): VNode {
  const members = useQuery(queries.members(largestPage));
  const resources = useQuery(queries.resources());
  return (
    <FormDialog
      title="Add a resource grant"
      submitLabel="Make editor"
      onSubmit={(values) => commands.grantResource(values.text('resourceId'), values.text('userId'))}
      onClose={onClose}
    >
      <Loaded state={members}>
        {({ items }) => (
          <SelectField
            label="Member"
            name="userId"
            options={items.filter(({ role }) => role === 'viewer').map(({ id, email }) => ({ id, name: email }))}
            hint="Only viewers are listed, since the other roles can edit everything."
            required
          />
        )}
      </Loaded>
      <Loaded state={resources}>
        {({ items }) => (
          <SelectField
            label="Resource"
            name="resourceId"
            options={items
              .filter(({ builtIn }) => !builtIn)
              .map((resource) => ({
                id: resource.id,
                name: `${describeResource(resource).noun}: ${resource.name}`,
              }))}
            required
          />
        )}
      </Loaded>
    </FormDialog>
  );
}
