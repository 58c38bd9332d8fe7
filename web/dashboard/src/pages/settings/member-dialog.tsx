import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { useQuery } from '../../api/cache.ts';
import { commands, type Role } from '../../api/commands.ts';
import { type Identity, largestPage, type Member, queries } from '../../api/queries.ts';
import { formatDate, sentenceCase } from '../../format.ts';
import { isLower, RoleField, readRole } from '../../parts/roles.tsx';
import { SecretDialog } from '../../parts/secret.tsx';
import { Button } from '../../ui/button.tsx';
import { Dialog, DialogButton, FormDialog } from '../../ui/dialog.tsx';
import { Loaded } from '../../ui/feedback.tsx';
import { CheckboxField, Form } from '../../ui/form.tsx';

interface MemberProps {
  member: Member;
  onClose(): void;
}

export function MemberDialog({ member, me, onClose }: MemberProps & { me: Identity }): VNode {
  const [isResetting, setResetting] = useState(false);
  const [role, setRole] = useState(member.role);
  if (isResetting) {
    return (
      <SecretDialog
        title={`Reset the password of ${member.name}`}
        submitLabel="Create reset link"
        noun="reset link"
        advice="It works once, within a day."
        create={async () => (await commands.resetPassword(member.id)).url}
        onClose={onClose}
      >
        <p>Whoever opens the link chooses a new password for {member.email}.</p>
      </SecretDialog>
    );
  }
  return (
    <Dialog title={member.email} onClose={onClose}>
      <Form
        submitLabel="Save role"
        onSubmit={(values) =>
          commands.changeRole(member.id, readRole(values), values.checked('keepKeyIds')).then(onClose)
        }
      >
        <RoleField withOwner={me.permissions.role === 'owner'} role={member.role} onChange={setRole} />
        {isLower(role, member.role) && <KeysToRevoke key={role} member={member} aboveRole={role} />}
      </Form>
      {member.id !== me.id && (
        <div class="row form-section">
          <Button onClick={() => setResetting(true)}>Reset password</Button>
          <DialogButton dialog={(close) => <RemovalDialog member={member} onClose={close} />}>
            Remove from organization
          </DialogButton>
        </div>
      )}
    </Dialog>
  );
}

function RemovalDialog({ member, onClose }: MemberProps): VNode {
  return (
    <FormDialog
      title={`Remove ${member.name}?`}
      submitLabel="Remove member"
      variant="danger"
      onSubmit={(values) => commands.removeMember(member.id, values.checked('keepKeyIds'))}
      onClose={onClose}
    >
      <p>They lose access at once, and so do their MCP clients. Their open invitations are withdrawn.</p>
      <KeysToRevoke member={member} />
    </FormDialog>
  );
}

function KeysToRevoke({ member, aboveRole }: { member: Member; aboveRole?: Role }): VNode {
  return (
    <Loaded state={useQuery(queries.apiKeys({ ...largestPage, userId: member.id, aboveRole }))}>
      {({ items }) =>
        items.length > 0 && (
          <fieldset class="checkboxes">
            <legend>These API keys of theirs will be revoked</legend>
            {items.map((key) => (
              <CheckboxField
                key={key.id}
                label={`Keep ${key.name}`}
                name="keepKeyIds"
                value={key.id}
                hint={`${sentenceCase(key.role)} · ends in ${key.hint} · made ${formatDate(key.createdAt)}`}
              />
            ))}
            <small>A key that you keep goes on working for anyone who has a copy of it.</small>
          </fieldset>
        )
      }
    </Loaded>
  );
}
