import type { VNode } from 'preact';
import { changes } from '../../api/changes.ts';
import type { Agent } from '../../api/queries.ts';
import { plural } from '../../format.ts';
import { operatorId } from '../../parts/built-in.ts';
import { EmbedCard } from '../../parts/embed-card.tsx';
import { PlanButton } from '../../parts/plan.tsx';
import { agentPath, withFilters } from '../../router.ts';
import { LinkButton } from '../../ui/button.tsx';
import { Copyable } from '../../ui/controls.tsx';
import { Notice } from '../../ui/feedback.tsx';
import { Card, Facts } from '../../ui/layout.tsx';
import type { AgentTabProps } from '../props.ts';

export function EmbedTab({ agent }: AgentTabProps): VNode {
  if (agent.id === operatorId)
    return <Notice tone="neutral">The operator belongs to this dashboard, and cannot be embedded.</Notice>;
  return (
    <>
      <EmbedCard agent={agent}>
        <small>
          To change its look and its words, use the{' '}
          <a href={withFilters('/widget-builder', { agentId: agent.id })}>widget builder</a>.
        </small>
      </EmbedCard>
      {!agent.builtIn && <WhoCanUseIt agent={agent} />}
      {agent.embedKey && <EmbedKey agent={agent} embedKey={agent.embedKey} />}
    </>
  );
}

function WhoCanUseIt({ agent }: { agent: Agent }): VNode {
  const { appAuth } = agent;
  const usable = agent.tools.filter((tool) => tool.enabled);
  const publicCount = usable.filter((tool) => tool.access === 'open').length;
  const facts = {
    Origins: agent.allowedOrigins.join(', ') || 'None yet',
    'Anonymous visitors': appAuth?.requireToken
      ? 'Are refused.'
      : `Can use ${plural(publicCount, 'public read')}.`,
    'Signed-in users': appAuth
      ? `Can use ${plural(usable.length, 'tool')}, with a token from ${appAuth.issuer}.`
      : 'Count as anonymous until you set up app auth.',
  };
  return (
    <Card
      title="Who can use it"
      actions={agent.canEdit && <LinkButton href={agentPath(agent.id, 'config')}>Change</LinkButton>}
    >
      <Facts facts={facts} />
    </Card>
  );
}

function EmbedKey({ agent, embedKey }: { agent: Agent; embedKey: string }): VNode {
  const rotate = (
    <PlanButton
      change={changes.rotateEmbedKey(agent.id)}
      question="Rotate the embed key?"
      confirmLabel="Rotate key"
    >
      Rotate
    </PlanButton>
  );
  return (
    <Card
      title="Embed key"
      description="Safe to publish. It opens this agent and nothing else."
      actions={agent.canEdit && rotate}
    >
      <Copyable label="embed key" text={embedKey} />
    </Card>
  );
}
