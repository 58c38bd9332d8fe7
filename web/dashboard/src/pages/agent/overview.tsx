import type { VNode } from 'preact';
import { useQuery } from '../../api/cache.ts';
import { type Agent, queries } from '../../api/queries.ts';
import { formatCount, formatDollars, plural } from '../../format.ts';
import { Meter } from '../../parts/quotas.tsx';
import { SpendSummary } from '../../parts/spend.tsx';
import { RangePicker } from '../../parts/traffic.tsx';
import { agentPath, serverPath, withFilters } from '../../router.ts';
import { LinkButton } from '../../ui/button.tsx';
import { Empty, Loaded, Notice } from '../../ui/feedback.tsx';
import { Age, Card, Facts } from '../../ui/layout.tsx';
import type { AgentTabProps } from '../props.ts';
import { NextSteps } from './next-steps.tsx';

export function OverviewTab({ agent, page }: AgentTabProps): VNode {
  const usage = useQuery(queries.agentUsage(agent.id, { range: page.range }));
  const flagged = agent.conversationsToReview;
  const review = (
    <LinkButton href={withFilters(agentPath(agent.id, 'conversations'), { review: 'needed' })}>Review</LinkButton>
  );
  return (
    <>
      {flagged > 0 && agent.canReadConversations && (
        <Notice tone="warning" action={review}>
          {plural(flagged, 'conversation')} {flagged === 1 ? 'needs' : 'need'} review.
        </Notice>
      )}
      <NextSteps agent={agent} />
      <div class="columns">
        <Details agent={agent} />
        <Servers agent={agent} />
      </div>
      <BudgetCard agent={agent} />
      <Card title="Model usage" actions={<RangePicker page={page} />}>
        <Loaded state={usage}>{(data) => <SpendSummary usage={data} />}</Loaded>
      </Card>
    </>
  );
}

function Details({ agent }: { agent: Agent }): VNode {
  const facts = {
    Model: <code>{agent.model ?? agent.defaultModel}</code>,
    'Step limit': agent.maxSteps,
    'Chats, 30 days': formatCount(agent.conversations30d),
    Origins: agent.builtIn ? undefined : agent.allowedOrigins.join(', ') || 'None yet',
    'App auth': agent.builtIn ? undefined : (agent.appAuth?.issuer ?? 'Off'),
    Changed: <Age at={agent.updatedAt} />,
  };
  return (
    <Card title="Details">
      <Facts facts={facts} />
    </Card>
  );
}

function Servers({ agent }: { agent: Agent }): VNode {
  const tools = Map.groupBy(agent.tools, (tool) => tool.serverId);
  return (
    <Card title="Servers">
      {agent.servers.length === 0 ? (
        <Empty title="No servers yet">Until it has one, it can only use your page's tools.</Empty>
      ) : (
        <ul class="list">
          {agent.servers.map(({ id, name }) => (
            <li key={id}>
              <a class="row-opener" href={serverPath(id)}>
                {name}
              </a>
              <span class="muted">{agent.builtIn ? 'All tools' : plural(tools.get(id)?.length ?? 0, 'tool')}</span>
            </li>
          ))}
        </ul>
      )}
    </Card>
  );
}

/** Renders nothing for those who may not see billing, or for a built-in agent that has no limit. */
export function BudgetCard({ agent: { budget, builtIn } }: { agent: Agent }): VNode | null {
  if (!budget || (builtIn && budget.limitUsd === undefined)) return null;
  const { spentUsd, limitUsd, remainingUsd, unpricedTokens } = budget;
  const used = limitUsd === undefined ? spentUsd : Math.max(spentUsd, limitUsd - (remainingUsd ?? 0));
  return (
    <Card
      title="Budget"
      actions={remainingUsd !== undefined && <span class="muted">{formatDollars(remainingUsd)} left</span>}
    >
      <Meter label="Spent this month" used={used} limit={limitUsd} format={formatDollars} />
      {Boolean(unpricedTokens) && (
        <small>
          {plural(unpricedTokens ?? 0, 'token')} went to an unpriced model. Each million of those uses up $1 of a
          budget.
        </small>
      )}
    </Card>
  );
}
