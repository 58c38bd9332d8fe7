import type { VNode } from 'preact';
import { useQuery } from '../api/cache.ts';
import { type Analytics, queries, type Stats } from '../api/queries.ts';
import { plural } from '../format.ts';
import { AnonymousStorageWarnings } from '../parts/anonymous-storage.tsx';
import { FirstSteps } from '../parts/first-steps.tsx';
import { Health } from '../parts/health.tsx';
import { Quotas } from '../parts/quotas.tsx';
import { RangePicker, TrafficSummary } from '../parts/traffic.tsx';
import { LinkButton } from '../ui/button.tsx';
import { Empty, Loaded } from '../ui/feedback.tsx';
import { Age, Card, PageHeader } from '../ui/layout.tsx';
import type { PageProps } from './props.ts';

const changesShown = 6;

function inventoryOf({ organization, serverCount, gatewayCount, agentCount }: Stats): string {
  return `${organization.name} has ${plural(serverCount, 'server')}, ${plural(gatewayCount, 'Gateway')} and ${plural(agentCount, 'agent')}.`;
}

export function HomePage({ page, me }: PageProps): VNode {
  const stats = useQuery(queries.stats());
  const analytics = useQuery(queries.analytics({ range: page.range }));
  const billing = stats.data?.billing;
  return (
    <>
      <PageHeader
        title="Home"
        description={stats.data ? inventoryOf(stats.data) : me.permissions.organizationName}
        actions={
          me.permissions.manageServers && (
            <LinkButton href="/mcp-servers/new" variant="primary" icon="plus">
              New server
            </LinkButton>
          )
        }
      />
      {stats.data && <AnonymousStorageWarnings stats={stats.data} />}
      {stats.data?.agentCount === 0 && me.permissions.manageAgents && <FirstSteps />}
      <Card title="Health">
        <Loaded state={stats}>{(data) => <Health stats={data} />}</Loaded>
      </Card>
      <Card title="Traffic" actions={<RangePicker page={page} />}>
        <Loaded state={analytics}>{(data) => <TrafficSummary traffic={data} />}</Loaded>
      </Card>
      <div class="columns">
        {billing && (
          <Card title="Quotas" actions={<span class="muted">{billing.plan} plan</span>}>
            <Quotas quotas={billing.quotas} />
          </Card>
        )}
        <Card title="Recent changes">
          <Loaded state={analytics}>{({ changes }) => <Changes changes={changes} />}</Loaded>
        </Card>
      </div>
    </>
  );
}

function Changes({ changes }: Pick<Analytics, 'changes'>): VNode {
  if (changes.length === 0) return <Empty title="Nothing changed in this range" />;
  return (
    <ul class="list">
      {changes.slice(0, changesShown).map((change) => (
        <li key={change.id}>
          <div>
            {change.summary}
            <small>
              {change.actor}
              {change.via === 'agent' && ', through an agent'}
            </small>
          </div>
          <Age at={change.at} />
        </li>
      ))}
    </ul>
  );
}
