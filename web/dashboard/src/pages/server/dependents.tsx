import type { VNode } from 'preact';
import { useQuery } from '../../api/cache.ts';
import { queries, type ServerDependents } from '../../api/queries.ts';
import { plural } from '../../format.ts';
import { agentPath, gatewayPath } from '../../router.ts';
import { Badge, Empty, Loaded } from '../../ui/feedback.tsx';
import { Card } from '../../ui/layout.tsx';

export function DependentsCard({ serverId }: { serverId: string }): VNode {
  const state = useQuery(queries.serverDependents(serverId));
  return (
    <Card title="Used by" description="Members and API keys can also call it at its own URL.">
      <Loaded state={state}>{(dependents) => <DependentList {...dependents} />}</Loaded>
    </Card>
  );
}

function DependentList({ agents, gateway, grants }: ServerDependents): VNode {
  if (agents.length === 0 && !gateway) return <Empty title="No agent or Gateway uses it" />;
  return (
    <ul class="list">
      {agents.map(({ id, name, toolNames }) => (
        <li key={id}>
          <div>
            <a class="row-opener" href={agentPath(id)}>
              {name}
            </a>
            <small>Has {plural(toolNames.length, 'tool')} of this server</small>
          </div>
          <Badge>Agent</Badge>
        </li>
      ))}
      {gateway && (
        <li>
          <div>
            <a class="row-opener" href={gatewayPath(gateway.id)}>
              {gateway.name}
            </a>
            <small>Offers its enabled tools to {plural(grants.length, 'active grant')}</small>
          </div>
          <Badge>Gateway</Badge>
        </li>
      )}
      {grants.map(({ id, name, user }) => (
        <li key={id}>
          <div>
            {name}
            <small>{user}</small>
          </div>
          <Badge>Grant</Badge>
        </li>
      ))}
    </ul>
  );
}
