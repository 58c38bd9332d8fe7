import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { RoleNotice, ServerForm } from '../parts/server-form.tsx';
import { readSpec, SpecField, type SpecSource } from '../parts/spec-field.tsx';
import { Segmented } from '../ui/controls.tsx';
import { type FormValues, InputField } from '../ui/form.tsx';
import { Icon } from '../ui/icon.tsx';
import { PageHeader } from '../ui/layout.tsx';
import type { PageProps } from './props.ts';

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

const directory = {
  href: '/mcp-directory',
  icon: 'grid',
  title: 'Pick from the directory',
  description: 'Start from a well-known API whose makers publish an OpenAPI file.',
} as const;

export function NewServerPage({ page, me }: PageProps): VNode {
  return (
    <>
      <PageHeader title={page.title} description="Choose where its tools come from." />
      <RoleNotice me={me} />
      <div class="tiles">
        {[generate, connect, directory].map(({ href, icon, title, description }) => (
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

export function GenerateServerPage({ page, me }: PageProps): VNode {
  const [source, setSource] = useState<SpecSource>('url');
  const readSource = async (values: FormValues) => ({
    ...(await readSpec(source, values)),
    baseUrl: values.optional('baseUrl'),
  });
  return (
    <>
      <PageHeader title={page.title} description={generate.description} />
      <ServerForm me={me} readSource={readSource}>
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
    </>
  );
}

export function ConnectServerPage({ page, me }: PageProps): VNode {
  return (
    <>
      <PageHeader title={page.title} description={connect.description} />
      <ServerForm me={me} readSource={async (values) => ({ mcpUrl: values.text('mcpUrl') })}>
        <InputField
          label="MCP URL"
          name="mcpUrl"
          type="url"
          placeholder="https://mcp.example.com/mcp"
          hint="An endpoint that speaks Streamable HTTP."
          required
        />
      </ServerForm>
    </>
  );
}
