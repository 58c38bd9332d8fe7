import type { VNode } from 'preact';
import { useQuery } from '../../api/cache.ts';
import { queries } from '../../api/queries.ts';
import { ResourcePage, ResourceTabs, type TabList } from '../../parts/resource-page.tsx';
import { Status } from '../../parts/status.tsx';
import { serverPath } from '../../router.ts';
import { PageHeader } from '../../ui/layout.tsx';
import type { PageProps, ServerTabProps } from '../props.ts';
import { ActivityTab } from './activity.tsx';
import { ConfigTab } from './config.tsx';
import { ConnectTab } from './connect.tsx';
import { OverviewTab } from './overview.tsx';
import { ToolsTab } from './tools.tsx';

const tabs: TabList<ServerTabProps> = [
  { name: 'overview', label: 'Overview', Content: OverviewTab },
  { name: 'connect', label: 'Connect', Content: ConnectTab },
  { name: 'tools', label: 'Tools', Content: ToolsTab },
  { name: 'activity', label: 'Activity', Content: ActivityTab },
  { name: 'config', label: 'Config', Content: ConfigTab },
];

export function ServerPage(props: PageProps): VNode {
  const state = useQuery(queries.server(props.page.serverId ?? ''));
  return (
    <ResourcePage noun="Server" listPath="/mcp-servers" state={state}>
      {(server) => (
        <>
          <PageHeader
            title={server.name}
            badge={<Status status={server.status} />}
            description={server.description}
          />
          <ResourceTabs noun="Server" path={serverPath(server.id)} tabs={tabs} props={{ ...props, server }} />
        </>
      )}
    </ResourcePage>
  );
}
