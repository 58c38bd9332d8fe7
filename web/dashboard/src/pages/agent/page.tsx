import type { VNode } from 'preact';
import { useQuery } from '../../api/cache.ts';
import { type Agent, queries } from '../../api/queries.ts';
import { ResourcePage } from '../../parts/resource-page.tsx';
import { agentPath, withFilters } from '../../router.ts';
import { useResourceName } from '../../shell/resource-names.ts';
import { Badge } from '../../ui/feedback.tsx';
import { PageHeader, Tabs } from '../../ui/layout.tsx';
import type { PageProps } from '../registry.tsx';
import { ConfigTab, InstructionsTab } from './config.tsx';
import { EmbedTab } from './embed.tsx';
import { OverviewTab } from './overview.tsx';
import { ConversationsTab, PlaygroundTab, UsageTab } from './tabs.tsx';

export interface TabProps extends PageProps {
  agent: Agent;
}

const overview = { tab: undefined, label: 'Overview', Content: OverviewTab };
const tabs = [
  overview,
  { tab: 'playground', label: 'Playground', Content: PlaygroundTab },
  { tab: 'agent', label: 'Agent', Content: InstructionsTab },
  { tab: 'config', label: 'Config', Content: ConfigTab },
  { tab: 'embed', label: 'Embed', Content: EmbedTab },
  { tab: 'conversations', label: 'Conversations', Content: ConversationsTab },
  { tab: 'usage', label: 'Usage', Content: UsageTab },
] as const;

export function AgentPage(props: PageProps): VNode {
  return (
    <ResourcePage noun="Agent" listPath="/agents" state={useQuery(queries.agent(props.page.agentId ?? ''))}>
      {(agent) => <AgentTabs {...props} agent={agent} />}
    </ResourcePage>
  );
}

function AgentTabs(props: TabProps): VNode {
  const { agent, page } = props;
  const current = tabs.find(({ tab }) => tab === page.tab) ?? overview;
  useResourceName(agent);
  return (
    <>
      <PageHeader
        title={agent.name}
        badge={agent.builtIn ? <Badge>Built in</Badge> : undefined}
        description={agent.description}
      />
      <Tabs
        label="Agent"
        tabs={tabs.map(({ tab, label }) => ({
          label,
          href: withFilters(agentPath(agent.id, tab), { range: page.range }),
          isCurrent: tab === current.tab,
        }))}
      />
      <current.Content {...props} />
    </>
  );
}
