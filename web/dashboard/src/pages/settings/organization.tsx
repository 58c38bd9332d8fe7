import type { VNode } from 'preact';
import { useQuery } from '../../api/cache.ts';
import { commands } from '../../api/commands.ts';
import { queries } from '../../api/queries.ts';
import { DialogButton, FormDialog } from '../../ui/dialog.tsx';
import { NoPermission } from '../../ui/feedback.tsx';
import { Form, type FormValues, InputField } from '../../ui/form.tsx';
import { Card, Facts } from '../../ui/layout.tsx';
import { toast } from '../../ui/toast.tsx';
import type { PageProps } from '../props.ts';
import { AuditLog } from './audit-log.tsx';
import { SettingsHeader } from './header.tsx';

async function createOrganization(values: FormValues): Promise<void> {
  const { name } = await commands.createOrganization(values.text('name'));
  toast(`${name} is created. Switch to it in the account menu.`);
}

function newOrganizationDialog(close: () => void): VNode {
  return (
    <FormDialog
      title="New organization"
      submitLabel="Create organization"
      onSubmit={createOrganization}
      onClose={close}
    >
      <InputField
        label="Name"
        name="name"
        hint="It has its own members, servers and agents. You become its owner."
        required
      />
    </FormDialog>
  );
}

export function OrganizationPage({ page, me }: PageProps): VNode {
  const { organizationId, organizationName, manageMembers } = me.permissions;
  const instance = useQuery(queries.instance()).data;

  async function rename(values: FormValues, form: HTMLFormElement): Promise<void> {
    await commands.renameOrganization(organizationId, values.text('name'));
    form.reset();
    toast('The name is saved.');
  }

  const facts = {
    'Organization id': <code>{organizationId}</code>,
    Version: instance?.version,
    'Default model': instance && <code>{instance.model}</code>,
    'REST API': <a href="/api/v1/openapi.json">OpenAPI description</a>,
  };
  return (
    <>
      <SettingsHeader page={page} description="The organization, and what was changed in it." />
      <div class="columns">
        <Card title="Organization">
          <Form submitLabel="Save name" readOnly={!manageMembers} onSubmit={rename}>
            <InputField label="Organization name" name="name" defaultValue={organizationName} required />
          </Form>
        </Card>
        <Card
          title="Installation"
          actions={
            me.managesInstallation && <DialogButton dialog={newOrganizationDialog}>New organization</DialogButton>
          }
        >
          <Facts facts={facts} />
        </Card>
      </div>
      {manageMembers ? (
        <AuditLog page={page} />
      ) : (
        <NoPermission>The audit log is for owners and admins. Home lists recent changes.</NoPermission>
      )}
    </>
  );
}
