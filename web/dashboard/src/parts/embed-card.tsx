import { type Embedding, embedCode } from '@mcpstack/sdk/dashboard';
import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Agent } from '../api/queries.ts';
import { plural } from '../format.ts';
import { agentPath } from '../router.ts';
import { LinkButton } from '../ui/button.tsx';
import { Copyable, Segmented } from '../ui/controls.tsx';
import { Notice } from '../ui/feedback.tsx';
import { Card } from '../ui/layout.tsx';
import { usePublicOrigin } from './public-origin.ts';

const instructions: Record<Embedding['format'], string> = {
  script: 'Paste this before the end of the body.',
  react: 'Install the tarball that ./run package builds, and render this component.',
};

interface EmbedCardProps {
  agent: Agent;
  look?: Partial<Embedding>;
  children?: ComponentChildren;
}

export function EmbedCard({ agent, look, children }: EmbedCardProps): VNode {
  const origin = usePublicOrigin();
  const [format, setFormat] = useState<Embedding['format']>('script');
  const code = embedCode({
    ...look,
    format,
    attributes: { agentId: agent.id, apiKey: agent.embedKey, serviceUrl: origin, ...look?.attributes },
    hasAppAuth: Boolean(agent.appAuth),
  });
  const picker = (
    <Segmented
      label="Format"
      options={{ script: 'Script tag', react: 'React' }}
      value={format}
      onChange={setFormat}
    />
  );
  return (
    <Card title="Embed code" description={instructions[format]} actions={picker}>
      <OriginNotice agent={agent} />
      <AppAuthNotice agent={agent} />
      <Copyable label="embed code" text={code} />
      {children}
    </Card>
  );
}

function OriginNotice({ agent }: { agent: Agent }): VNode | null {
  if (agent.builtIn) {
    return (
      <Notice tone="neutral">
        To use it on another site, start the server with <code>--support-origin</code> and that site's origin.
      </Notice>
    );
  }
  if (agent.allowedOrigins.length > 0) return null;
  const fix = agent.canEdit && <LinkButton href={agentPath(agent.id, 'config')}>Add an origin</LinkButton>;
  return (
    <Notice tone="warning" action={fix}>
      No origin is allowed yet, so your site's requests would be refused.
    </Notice>
  );
}

/** The playground runs as a member, so tools that work there may still be out of every visitor's reach. */
function AppAuthNotice({ agent }: { agent: Agent }): VNode | null {
  const forUsers = agent.tools.filter((tool) => tool.enabled && tool.access !== 'open');
  if (agent.builtIn || agent.appAuth || forUsers.length === 0) return null;
  const fix = agent.canSetAppAuth && <LinkButton href={agentPath(agent.id, 'config')}>Set up app auth</LinkButton>;
  return (
    <Notice tone="warning" action={fix}>
      Without app auth every visitor is anonymous, so this chat cannot use the {plural(forUsers.length, 'tool')}{' '}
      for signed-in users.
    </Notice>
  );
}
