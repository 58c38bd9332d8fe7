import type { VNode } from 'preact';
import { commands } from '../../api/commands.ts';
import { type Identity, type Invitation, type Member, queries } from '../../api/queries.ts';
import { formatDate, sentenceCase } from '../../format.ts';
import { RoleField, readRole } from '../../parts/roles.tsx';
import { SecretDialog } from '../../parts/secret.tsx';
import { ConfirmButton, DialogButton } from '../../ui/dialog.tsx';
import { Badge, Empty, Notice } from '../../ui/feedback.tsx';
import { InputField } from '../../ui/form.tsx';
import { Card } from '../../ui/layout.tsx';
import { type Column, PagedTable } from '../../ui/table.tsx';
import type { PageProps } from '../props.ts';
import { SettingsHeader } from './header.tsx';
import { MemberDialog } from './member-dialog.tsx';
import { ResourceGrants } from './resource-grants.tsx';

const isOwner = (me: Identity): boolean => me.permissions.role === 'owner';

export function MembersPage({ page, me }: PageProps): VNode {
  const { manageMembers, organizationName } = me.permissions;
  return (
    <>
      <SettingsHeader
        page={page}
        description={`Who can sign in to ${organizationName}.`}
        actions={manageMembers && <InviteButton me={me} />}
      />
      {!manageMembers && <Notice tone="neutral">Only owners and admins can invite people or change roles.</Notice>}
      <div class="card">
        <PagedTable label="Members" query={queries.members} columns={memberColumns(me)} />
      </div>
      {manageMembers && (
        <>
          <Card title="Invitations">
            <PagedTable
              label="Invitations"
              query={queries.invitations}
              columns={invitationColumns}
              empty={<Empty title="No open invitations" />}
            />
          </Card>
          <ResourceGrants />
        </>
      )}
    </>
  );
}

function memberColumns(me: Identity): Column<Member>[] {
  const columns: Column<Member>[] = [
    {
      label: 'Member',
      kind: 'main',
      cell: (member) => (
        <>
          <span class="row">
            <strong>{member.name}</strong>
            {member.id === me.id && <Badge>You</Badge>}
          </span>
          <small>{member.email}</small>
        </>
      ),
    },
    { label: 'Role', optional: true, cell: (member) => sentenceCase(member.role) },
    {
      label: 'Joined',
      optional: true,
      cell: (member) => <span class="muted">{formatDate(member.joinedAt)}</span>,
    },
  ];
  if (!me.permissions.manageMembers) return columns;

  const manage = (member: Member): VNode => (
    <DialogButton
      label={`Manage ${member.email}`}
      dialog={(close) => <MemberDialog member={member} me={me} onClose={close} />}
    >
      Manage
    </DialogButton>
  );
  return [
    ...columns,
    {
      label: 'Action',
      kind: 'action',
      cell: (member) => (member.role !== 'owner' || isOwner(me)) && manage(member),
    },
  ];
}

function InviteButton({ me }: { me: Identity }): VNode {
  const dialog = (close: () => void): VNode => (
    <SecretDialog
      title="Invite a member"
      submitLabel="Create invitation"
      noun="invitation link"
      advice="No email is sent, so pass it on yourself. It works once, within 7 days."
      create={async (values) => (await commands.invite(values.text('email'), readRole(values))).url}
      onClose={close}
    >
      <InputField label="Email" name="email" type="email" required />
      <RoleField withOwner={isOwner(me)} />
    </SecretDialog>
  );
  return (
    <DialogButton variant="primary" icon="plus" dialog={dialog}>
      Invite
    </DialogButton>
  );
}

const invitationColumns: Column<Invitation>[] = [
  { label: 'Email', kind: 'main', cell: (invitation) => invitation.email },
  { label: 'Role', cell: (invitation) => sentenceCase(invitation.role) },
  {
    label: 'Expires',
    optional: true,
    cell: (invitation) => <span class="muted">{formatDate(invitation.expiresAt)}</span>,
  },
  {
    label: 'Action',
    kind: 'action',
    cell: ({ id, email }) => (
      <ConfirmButton
        label={`Withdraw the invitation of ${email}`}
        question={`Withdraw the invitation of ${email}?`}
        consequence="Its link stops working at once."
        confirmLabel="Withdraw invitation"
        onConfirm={() => commands.revokeInvitation(id)}
      >
        Withdraw
      </ConfirmButton>
    ),
  },
];
