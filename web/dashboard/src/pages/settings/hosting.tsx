import type { VNode } from 'preact';
import { usePublicOrigin } from '../../parts/public-origin.ts';
import { Copyable } from '../../ui/controls.tsx';
import { Card, Facts } from '../../ui/layout.tsx';
import type { PageProps } from '../props.ts';
import { SettingsHeader } from './header.tsx';

export function DomainsPage({ page }: PageProps): VNode {
  const origin = usePublicOrigin();
  return (
    <>
      <SettingsHeader page={page} description="MCP Stack has no custom domains for single servers." />
      <Card title="This installation's address" description="The SDK and every hosted URL are under it.">
        <Copyable label="address" text={origin} />
      </Card>
      <Card title="Use your own domain">
        <ol class="steps">
          <li>Point the domain at a reverse proxy that holds its TLS certificate.</li>
          <li>Forward all requests to MCP Stack, without buffering the responses.</li>
          <li>
            Start the server with <code>--public-url https://your.domain</code>.
          </li>
        </ol>
      </Card>
    </>
  );
}

export function SsoPage({ page }: PageProps): VNode {
  const facts = {
    Members: (
      <>
        With an email and a password, after an <a href="/settings/members">invitation</a>.
      </>
    ),
    'MCP clients': (
      <>
        With that same account, over OAuth through a <a href="/gateways">Gateway</a>.
      </>
    ),
    "Your app's users": (
      <>
        With your own identity provider, whose tokens an agent verifies. See{' '}
        <a href="/auth-config">Authentication</a>.
      </>
    ),
  };
  return (
    <>
      <SettingsHeader page={page} description="The dashboard has no SAML, OpenID Connect or SCIM." />
      <Card title="How people sign in">
        <Facts facts={facts} />
      </Card>
    </>
  );
}
