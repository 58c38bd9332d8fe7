import type { VNode } from 'preact';
import { useQuery } from '../../api/cache.ts';
import { queries } from '../../api/queries.ts';
import { ResourcePage, ResourceTabs, type TabList } from '../../parts/resource-page.tsx';
import { agentPath } from '../../router.ts';
import { Badge } from '../../ui/feedback.tsx';
import { PageHeader } from '../../ui/layout.tsx';
import type { AgentTabProps, PageProps } from '../props.ts';
import { ConfigTab, InstructionsTab } from './config.tsx';
import { EmbedTab } from './embed.tsx';
import { OverviewTab } from './overview.tsx';
import { ConversationsTab, PlaygroundTab, UsageTab } from './tabs.tsx';

const tabs: TabList<AgentTabProps> = [
  { name: 'overview', label: 'Overview', Content: OverviewTab },
  { name: 'playground', label: 'Playground', Content: PlaygroundTab },
  { name: 'agent', label: 'Agent', Content: InstructionsTab },
  { name: 'config', label: 'Config', Content: ConfigTab },
  { name: 'embed', label: 'Embed', Content: EmbedTab },
  { name: 'conversations', label: 'Conversations', Content: ConversationsTab },
  { name: 'usage', label: 'Usage', Content: UsageTab },
];

export function AgentPage(props: PageProps): VNode {
  const state = useQuery(queries.agent(props.page.agentId ?? ''));
  return (
    <ResourcePage noun="Agent" listPath="/agents" state={state}>
      {(agent) => (
        <>
          <PageHeader
            title={agent.name}
            badge={agent.builtIn ? <Badge>Built in</Badge> : undefined}
            description={agent.description}
          />
          <ResourceTabs noun="Agent" path={agentPath(agent.id)} tabs={tabs} props={{ ...props, agent }} />
        </>
      )}
    </ResourcePage>
  );
}
