import type { VNode } from 'preact';
import { useQuery } from '../../api/cache.ts';
import { queries } from '../../api/queries.ts';
import { operatorId } from '../../parts/built-in.ts';
import { ChatFrame } from '../../parts/chat.tsx';
import { PeriodPicker } from '../../parts/period.tsx';
import { Spenders, SpendSummary } from '../../parts/spend.tsx';
import { Loaded, NoPermission, Notice } from '../../ui/feedback.tsx';
import { Card } from '../../ui/layout.tsx';
import { ConversationList } from '../conversations/list.tsx';
import type { AgentTabProps } from '../props.ts';
import { BudgetCard } from './overview.tsx';

const welcomeMessage = 'Ask what your users would. The Debug button shows the events of each run.';

export function PlaygroundTab({ agent, me }: AgentTabProps): VNode {
  if (agent.id === operatorId)
    return <Notice tone="neutral">This agent runs in the Operator panel, on every page.</Notice>;
  return (
    <>
      <p class="muted">
        {agent.builtIn
          ? 'This is the live widget, which answers from the docs.'
          : 'It runs with your permissions, on real tools. Approved writes are really made.'}
      </p>
      <ChatFrame
        label="Playground"
        options={{ agentId: agent.id, appSessionKey: me.id, welcomeMessage, debug: true }}
      />
    </>
  );
}

export function ConversationsTab({ agent, page }: AgentTabProps): VNode {
  if (!agent.canReadConversations)
    return <NoPermission>An agent's conversations are for those who can edit it.</NoPermission>;
  return <ConversationList page={page} />;
}

export function UsageTab({ agent, page }: AgentTabProps): VNode {
  const period = { range: page.range, month: page.month };
  const usage = useQuery(queries.agentUsage(agent.id, period));
  return (
    <>
      <Card title="Model usage" description="Days and months are in UTC." actions={<PeriodPicker page={page} />}>
        <Loaded state={usage}>{(data) => <SpendSummary usage={data} />}</Loaded>
      </Card>
      <BudgetCard agent={agent} />
      <Spenders rows={{ ...period, by: 'user', agentId: agent.id }} totals={usage.data?.totals} />
    </>
  );
}
