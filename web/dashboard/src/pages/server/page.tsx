import type { PageContext } from '@mcpstack/sdk';
import type { VNode } from 'preact';
import { useQuery } from '../../api/cache.ts';
import { queries, type Server } from '../../api/queries.ts';
import { ResourcePage } from '../../parts/resource-page.tsx';
import { Status } from '../../parts/status.tsx';
import { serverPath, withFilters } from '../../router.ts';
import { useResourceName } from '../../shell/resource-names.ts';
import { PageHeader, Tabs } from '../../ui/layout.tsx';
import type { PageProps } from '../registry.tsx';
import { ActivityTab } from './activity.tsx';
import { ConfigTab } from './config.tsx';
import { ConnectTab } from './connect.tsx';
import { OverviewTab } from './overview.tsx';
import { ToolsTab } from './tools.tsx';

export interface TabProps extends PageProps {
  server: Server;
}

const overview = { tab: undefined, label: 'Overview', Content: OverviewTab };
const tabs = [
  overview,
  { tab: 'connect', label: 'Connect', Content: ConnectTab },
  { tab: 'tools', label: 'Tools', Content: ToolsTab },
  { tab: 'activity', label: 'Activity', Content: ActivityTab },
  { tab: 'config', label: 'Config', Content: ConfigTab },
] as const;

const tabOf = (page: PageContext) => tabs.find(({ tab }) => tab === page.tab) ?? overview;

export function ServerPage(props: PageProps): VNode {
  const state = useQuery(queries.server(props.page.serverId ?? ''));
  return (
    <ResourcePage noun="Server" listPath="/mcp-servers" state={state}>
      {(server) => <ServerTabs {...props} server={server} />}
    </ResourcePage>
  );
}

function ServerTabs(props: TabProps): VNode {
  const { server, page } = props;
  const current = tabOf(page);
  useResourceName(server);
  return (
    <>
      <PageHeader title={server.name} badge={<Status status={server.status} />} description={server.description} />
      <Tabs
        label="Server"
        tabs={tabs.map(({ tab, label }) => ({
          label,
          href: withFilters(serverPath(server.id, tab), { range: page.range }),
          isCurrent: tab === current.tab,
        }))}
      />
      <current.Content {...props} />
    </>
  );
}
