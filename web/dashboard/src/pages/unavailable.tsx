import type { PageKind } from '@mcpstack/sdk';
import type { VNode } from 'preact';
import { LinkButton } from '../ui/button.tsx';
import { Card, Facts, PageHeader } from '../ui/layout.tsx';
import type { PageProps } from './registry.tsx';

const home = { href: '/', label: 'Go to Home' };
const servers = { href: '/mcp-servers', label: 'See MCP servers' };
const generate = { href: '/mcp-servers/new/generate', label: 'Generate a server' };
const gateways = { href: '/gateways', label: 'See Gateways' };
const agents = { href: '/agents', label: 'See agents' };

/** What a person can do today. */
interface Alternative {
  advice: string;
  link?: typeof home;
  /** The words after `mcpstack`, by what they do. */
  commands?: Record<string, string>;
}

const traffic = {
  advice: 'Home charts the traffic of all servers, and each server has an Activity tab.',
  link: home,
};
const onlyOperatorRuns = 'Only the operator runs. Your own agents cannot be run or embedded yet.';

const alternatives: Partial<Record<PageKind, Alternative>> = {
  agent: {
    advice: onlyOperatorRuns,
    link: agents,
    commands: { Show: 'agents get', Change: 'agents update', Usage: 'agents usage', Delete: 'agents delete' },
  },
  conversations: { advice: onlyOperatorRuns, link: agents, commands: { List: 'agents conversations' } },
  widget_builder: { advice: onlyOperatorRuns, link: agents },
  usage: traffic,
  monitoring: traffic,
  settings: {
    advice: 'Members, your account and the organization are managed from the command line.',
    commands: {
      'List members': 'members list',
      Invite: 'members invite',
      'Change a role': 'members update',
      Remove: 'members remove',
      Password: 'account change-password',
      Organization: 'organizations rename',
    },
  },
  billing: {
    advice: 'Home shows your quotas. There are no payments: whoever runs this installation sets the limits.',
    link: home,
    commands: { 'Set limits': 'organizations set-plan' },
  },
  api_keys: {
    advice: 'An owner or admin manages API keys from the command line. Clients of a Gateway need none.',
    link: gateways,
    commands: { Create: 'api-keys create', List: 'api-keys list', Delete: 'api-keys delete' },
  },
  deployments: {
    advice: "Each server's Overview tab shows its latest deployment.",
    link: servers,
    commands: { List: 'deployments list' },
  },
  domains: { advice: 'There are no custom domains. To use your own, put a reverse proxy in front of MCP Stack.' },
  mcp_directory: { advice: 'There is no directory of APIs. Import one from its OpenAPI file.', link: generate },
  multi_mcp: { advice: 'A Gateway puts several servers behind one URL.', link: gateways },
  auth_config: { advice: 'MCP clients send an API key, or sign in with OAuth through a Gateway.', link: gateways },
  sso: { advice: 'People sign in with an email and a password.', commands: { Invite: 'members invite' } },
};

function commandFacts(commands: Record<string, string>): Record<string, VNode> {
  const rows = Object.entries({ 'Sign in first': `login --url ${location.origin}`, ...commands });
  return Object.fromEntries(
    rows.map(([purpose, words]) => [purpose, <code key={purpose}>mcpstack {words}</code>]),
  );
}

export function UnavailablePage({ page }: PageProps): VNode {
  const { advice, commands, link = home } = alternatives[page.pageKind] ?? {};
  return (
    <>
      <PageHeader title={page.title} actions={<LinkButton href={link.href}>{link.label}</LinkButton>} />
      <Card title="This page is not available yet" description={advice}>
        {commands && <Facts facts={commandFacts(commands)} />}
      </Card>
    </>
  );
}
