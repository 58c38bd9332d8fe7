import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { commands, type NewServer } from '../api/commands.ts';
import type { Identity } from '../api/queries.ts';
import { plural } from '../format.ts';
import {
  CredentialFields,
  type CredentialKind,
  credentialKinds,
  readCredential,
} from '../parts/credential-fields.tsx';
import { readSpec, SpecField, type SpecSource } from '../parts/spec-field.tsx';
import { navigate, serverPath } from '../router.ts';
import { LinkButton } from '../ui/button.tsx';
import { Segmented } from '../ui/controls.tsx';
import { Notice } from '../ui/feedback.tsx';
import { Form, type FormValues, InputField } from '../ui/form.tsx';
import { Icon } from '../ui/icon.tsx';
import { PageHeader } from '../ui/layout.tsx';
import { toast } from '../ui/toast.tsx';
import type { PageProps } from './registry.tsx';

const generate = {
  href: '/mcp-servers/new/generate',
  icon: 'file',
  title: 'Generate from OpenAPI',
  description: 'Each operation of a REST API becomes a tool. Reads start enabled, and writes disabled.',
} as const;

const connect = {
  href: '/mcp-servers/new/connect',
  icon: 'plug',
  title: 'Connect an MCP server',
  description: 'Put a server that you already run behind permissions, a request log and a hosted URL.',
} as const;

function RoleNotice({ me }: { me: Identity }): VNode | null {
  if (me.permissions.manageServers) return null;
  return <Notice tone="neutral">Your role cannot create servers. An owner or admin can change your role.</Notice>;
}

export function NewServerPage({ page, me }: PageProps): VNode {
  return (
    <>
      <PageHeader title={page.title} description="Choose where its tools come from." />
      <RoleNotice me={me} />
      <div class="columns">
        {[generate, connect].map(({ href, icon, title, description }) => (
          <a key={href} class="choice" data-size="large" href={href}>
            <Icon name={icon} />
            <span>
              <strong>{title}</strong>
              <small>{description}</small>
            </span>
          </a>
        ))}
      </div>
    </>
  );
}

export function GenerateServerPage(props: PageProps): VNode {
  const [source, setSource] = useState<SpecSource>('url');
  const readSource = async (values: FormValues) => ({
    ...(await readSpec(source, values)),
    baseUrl: values.optional('baseUrl'),
  });
  return (
    <ServerForm {...props} description={generate.description} readSource={readSource}>
      <Segmented
        label="Spec source"
        options={{ url: 'From a URL', upload: 'Upload', paste: 'Paste' }}
        value={source}
        onChange={setSource}
      />
      <SpecField source={source} />
      <InputField
        label="Base URL"
        name="baseUrl"
        type="url"
        hint="Optional. Where calls go, if not to the address in the spec."
      />
    </ServerForm>
  );
}

export function ConnectServerPage(props: PageProps): VNode {
  return (
    <ServerForm
      {...props}
      description={connect.description}
      readSource={async (values) => ({ mcpUrl: values.text('mcpUrl') })}
    >
      <InputField
        label="MCP URL"
        name="mcpUrl"
        type="url"
        placeholder="https://mcp.example.com/mcp"
        hint="An endpoint that speaks Streamable HTTP."
        required
      />
    </ServerForm>
  );
}

interface ServerFormProps extends PageProps {
  description: string;
  /** The fields that say where the tools come from. */
  children: ComponentChildren;
  readSource(values: FormValues): Promise<Partial<NewServer>>;
}

function ServerForm({ page, me, description, children, readSource }: ServerFormProps): VNode {
  const [kind, setKind] = useState<CredentialKind | 'none'>('none');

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
      <PageHeader title={page.title} description={description} />
      <RoleNotice me={me} />
      <div class="card">
        <Form
          submitLabel="Create server"
          readOnly={!me.permissions.manageServers}
          otherActions={<LinkButton href="/mcp-servers">Cancel</LinkButton>}
          onSubmit={create}
        >
          <InputField label="Name" name="name" required />
          <InputField label="Description" name="description" hint="Optional." />
          <h2 class="form-section">Source</h2>
          {children}
          <h2 class="form-section">Upstream credential</h2>
          <Segmented
            label="Credential kind"
            options={{ none: 'None', ...credentialKinds }}
            value={kind}
            onChange={setKind}
          />
          {kind !== 'none' && <CredentialFields kind={kind} />}
        </Form>
      </div>
    </>
  );
}
