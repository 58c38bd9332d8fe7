import type { PageKind } from '@mcpstack/sdk';
import type { VNode } from 'preact';
import { LinkButton } from '../ui/button.tsx';
import { PageHeader } from '../ui/layout.tsx';
import type { PageProps } from './registry.tsx';

const home = { href: '/', label: 'Go to Home' };
const traffic = { href: '/', label: 'See traffic on Home' };
const servers = { href: '/mcp-servers', label: 'See MCP servers' };
const gateways = { href: '/gateways', label: 'See Gateways' };
const agents = { href: '/agents', label: 'See agents' };

const nearestPage: Partial<Record<PageKind, typeof home>> = {
  agent: agents,
  conversations: agents,
  widget_builder: agents,
  usage: traffic,
  monitoring: traffic,
  deployments: servers,
  domains: servers,
  mcp_directory: servers,
  multi_mcp: gateways,
  api_keys: gateways,
  auth_config: gateways,
  oauth_connect: gateways,
};

export function UnavailablePage({ page }: PageProps): VNode {
  const { href, label } = nearestPage[page.pageKind] ?? home;
  return (
    <>
      <PageHeader title={page.title} />
      <div class="card empty">
        <p>This page is not in this version of MCP Stack.</p>
        <LinkButton href={href}>{label}</LinkButton>
      </div>
    </>
  );
}
