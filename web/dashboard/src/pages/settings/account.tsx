import type { VNode } from 'preact';
import { commands } from '../../api/commands.ts';
import { sentenceCase } from '../../format.ts';
import { ThemePicker } from '../../parts/theme-picker.tsx';
import { Badge } from '../../ui/feedback.tsx';
import { Form, type FormValues, InputField } from '../../ui/form.tsx';
import { Card } from '../../ui/layout.tsx';
import { toast } from '../../ui/toast.tsx';
import type { PageProps } from '../props.ts';
import { SettingsHeader } from './header.tsx';

async function rename(values: FormValues, form: HTMLFormElement): Promise<void> {
  await commands.renameAccount(values.text('name'));
  form.reset();
  toast('The name is saved.');
}

async function changePassword(values: FormValues, form: HTMLFormElement): Promise<void> {
  await commands.changePassword({ password: values.raw('password'), newPassword: values.raw('newPassword') });
  form.reset();
  toast('The password is changed.');
}

export function AccountPage({ page, me }: PageProps): VNode {
  const { permissions } = me;
  const abilities = {
    'See servers, agents, Gateways and their traffic': true,
    'Create, change and delete them': permissions.manageServers,
    'See billing and costs': permissions.viewBilling,
    'Manage members and API keys, and read the audit log': permissions.manageMembers,
    'Connect models': me.managesInstallation,
    'Set plan limits': me.managesInstallation,
  };
  return (
    <>
      <SettingsHeader page={page} description={`Signed in as ${me.label}.`} />
      <Card title="Profile">
        <Form submitLabel="Save name" onSubmit={rename}>
          <InputField label="Your name" name="name" autocomplete="name" defaultValue={me.name} required />
        </Form>
      </Card>
      <Card title="Change password" description="Your other sessions end, and so do your MCP clients' grants.">
        <Form submitLabel="Change password" onSubmit={changePassword}>
          <div class="columns">
            <InputField
              label="Current password"
              name="password"
              type="password"
              autocomplete="current-password"
              required
            />
            <InputField
              label="New password"
              name="newPassword"
              type="password"
              autocomplete="new-password"
              hint="At least 10 characters."
              required
            />
          </div>
        </Form>
      </Card>
      <Card title="Appearance" description="Kept in this browser." actions={<ThemePicker />} />
      <Card
        title="Permissions"
        description={`${sentenceCase(permissions.role)} at ${permissions.organizationName}.`}
      >
        <ul class="list">
          {Object.entries(abilities).map(([ability, isAllowed]) => (
            <li key={ability}>
              <span>{ability}</span>
              {isAllowed ? <Badge tone="ok">Allowed</Badge> : <Badge>Not allowed</Badge>}
            </li>
          ))}
        </ul>
      </Card>
    </>
  );
}
