import type { VNode } from 'preact';
import { useQuery } from '../api/cache.ts';
import { type Analytics, queries, type Stats } from '../api/queries.ts';
import { formatCount, formatDollars, plural } from '../format.ts';
import { Status } from '../parts/status.tsx';
import { RangePicker, rangeOf, TrafficSummary } from '../parts/traffic.tsx';
import { serverPath } from '../router.ts';
import { LinkButton } from '../ui/button.tsx';
import { Empty, Loaded } from '../ui/feedback.tsx';
import { Age, Card, PageHeader } from '../ui/layout.tsx';
import type { PageProps } from './registry.tsx';

type Quota = NonNullable<Stats['billing']>['quotas'][number];

const quotaLabels: Record<Quota['name'], string> = {
  servers: 'Servers',
  agents: 'Agents',
  gateways: 'Gateways',
  tool_calls: 'Tool calls this month',
  credits: 'AI credits this month',
};

const nearLimitShare = 0.8;
const changesShown = 6;

function inventoryOf({ organization, serverCount, gatewayCount, agentCount }: Stats): string {
  return `${organization.name} has ${plural(serverCount, 'server')}, ${plural(gatewayCount, 'Gateway')} and ${plural(agentCount, 'agent')}.`;
}

export function HomePage({ page, me }: PageProps): VNode {
  const stats = useQuery(queries.stats());
  const analytics = useQuery(queries.analytics({ range: rangeOf(page) }));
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
      <Card title="Health">
        <Loaded state={stats}>{(data) => <Health stats={data} />}</Loaded>
      </Card>
      <Card title="Traffic" actions={<RangePicker page={page} />}>
        <Loaded state={analytics}>{(data) => <TrafficSummary traffic={data} />}</Loaded>
      </Card>
      <div class="columns">
        {billing && (
          <Card title="Quotas" actions={<span class="muted">{billing.plan} plan</span>}>
            {billing.quotas.map((quota) => (
              <QuotaMeter key={quota.name} quota={quota} />
            ))}
          </Card>
        )}
        <Card title="Recent changes">
          <Loaded state={analytics}>{({ changes }) => <Changes changes={changes} />}</Loaded>
        </Card>
      </div>
    </>
  );
}

function Health({ stats: { serverCount, issues } }: { stats: Stats }): VNode {
  if (serverCount === 0)
    return <Empty title="No servers yet">Generate one from an OpenAPI file, or ask the operator to.</Empty>;
  if (issues.length === 0) {
    return (
      <p class="row">
        <Status status="healthy" /> No server needs attention.
      </p>
    );
  }
  return (
    <ul class="list">
      {issues.map((server) => (
        <li key={server.id}>
          <div>
            <a class="row-opener" href={serverPath(server.id)}>
              {server.name}
            </a>
            <small>{server.statusReason}</small>
          </div>
          <Status status={server.status} />
        </li>
      ))}
    </ul>
  );
}

function QuotaMeter({ quota: { name, used, limit } }: { quota: Quota }): VNode {
  const format = name === 'credits' ? formatDollars : formatCount;
  return (
    <div class="quota">
      <span>{quotaLabels[name]}</span>
      <span class="muted">
        {limit === undefined ? `${format(used)}, no limit` : `${format(used)} of ${format(limit)}`}
      </span>
      {limit !== undefined && (
        <progress
          aria-label={quotaLabels[name]}
          max={limit || 1}
          value={used}
          data-tone={used >= limit * nearLimitShare ? 'warning' : undefined}
        />
      )}
    </div>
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
