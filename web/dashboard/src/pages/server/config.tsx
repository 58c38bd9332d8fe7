import type { VNode } from 'preact';
import { changes } from '../../api/changes.ts';
import type { ServerChanges } from '../../api/commands.ts';
import type { Server } from '../../api/queries.ts';
import { DeletionCard } from '../../parts/deletion.tsx';
import { useReview } from '../../parts/plan.tsx';
import { Notice } from '../../ui/feedback.tsx';
import { Form, type FormValues, InputField, TextAreaField } from '../../ui/form.tsx';
import { Card } from '../../ui/layout.tsx';
import { toast } from '../../ui/toast.tsx';
import type { ServerTabProps } from '../props.ts';
import { CredentialCard } from './credential.tsx';
import { GatewayAttachment } from './gateway-attachment.tsx';
import { RefreshButton } from './refresh.tsx';

export function ConfigTab({ server, me }: ServerTabProps): VNode {
  if (server.kind === 'built_in')
    return <Notice tone="neutral">This server ships with MCP Stack, and has nothing to configure.</Notice>;
  return (
    <>
      {!server.canEdit && <Notice tone="neutral">You can see this configuration, but not change it.</Notice>}
      <Settings server={server} />
      <CredentialCard server={server} />
      <GatewayAttachment server={server} />
      {me.permissions.manageServers && (
        <DeletionCard
          noun="server"
          name={server.name}
          consequence="Its hosted URL stops answering, and clients and agents lose its tools at once."
          listPath="/mcp-servers"
          deletion={changes.deleteServer(server.id)}
        />
      )}
    </>
  );
}

/** Returns only the settings that differ, so that saving leaves alone what someone else has changed. */
function changesFrom(values: FormValues, server: Server): ServerChanges {
  const changed = (name: string, current = ''): string | undefined =>
    values.text(name) === current ? undefined : values.text(name);
  const timeoutMs = values.number('timeoutMs');
  const addresses =
    server.kind === 'generated'
      ? { openApiUrl: changed('openApiUrl', server.openApiUrl), baseUrl: changed('baseUrl', server.baseUrl) }
      : { mcpUrl: changed('mcpUrl', server.baseUrl) };
  return {
    name: changed('name', server.name),
    description: changed('description', server.description),
    timeoutMs: timeoutMs === server.timeoutMs ? undefined : timeoutMs,
    ...addresses,
  };
}

function Settings({ server }: { server: Server }): VNode {
  const review = useReview();

  async function save(values: FormValues, form: HTMLFormElement): Promise<void> {
    const settings = changesFrom(values, server);
    if (Object.values(settings).every((value) => value === undefined)) return toast('Nothing has changed.');
    const movesUpstream = settings.baseUrl !== undefined || settings.mcpUrl !== undefined;
    await review.submit(
      changes.updateServer(server.id, settings),
      { question: `Change the address of ${server.name}?`, confirmLabel: 'Change address' },
      (plan) => movesUpstream && plan.changes.length > 0,
    );
    // A field follows the server's value again only once it has been reset.
    form.reset();
    toast('The changes are saved.');
  }

  const credentialHint = server.credential ? ' A new host removes the stored credential.' : '';
  return (
    <Card title="Settings" actions={server.canEdit && <RefreshButton server={server} />}>
      <Form submitLabel="Save changes" readOnly={!server.canEdit} onSubmit={save}>
        <InputField label="Name" name="name" defaultValue={server.name} required />
        <TextAreaField label="Description" name="description" rows={2} defaultValue={server.description} />
        {server.kind === 'generated' ? (
          <>
            <InputField
              label="Spec URL"
              name="openApiUrl"
              type="url"
              defaultValue={server.openApiUrl ?? ''}
              hint="The tools follow it at the next refresh. Without one, a refresh asks for the spec."
            />
            <InputField
              label="Base URL"
              name="baseUrl"
              type="url"
              defaultValue={server.baseUrl ?? ''}
              hint={`Clear it to use the address in the spec.${credentialHint}`}
            />
          </>
        ) : (
          <InputField
            label="MCP URL"
            name="mcpUrl"
            type="url"
            defaultValue={server.baseUrl}
            hint={`The tools follow it at the next refresh.${credentialHint}`}
            required
          />
        )}
        <InputField
          label="Timeout in seconds"
          name="timeoutMs"
          scale={1000}
          type="number"
          min={0}
          step="any"
          defaultValue={String(server.timeoutMs / 1000)}
          required
        />
      </Form>
      {review.dialog}
    </Card>
  );
}
