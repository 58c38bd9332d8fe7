import type { VNode } from 'preact';
import { type Agent, queries } from '../api/queries.ts';
import { absent, formatCount, formatDollars } from '../format.ts';
import { serverPath } from '../router.ts';
import { Badge, Empty } from '../ui/feedback.tsx';
import { PageHeader } from '../ui/layout.tsx';
import { type Column, PagedTable } from '../ui/table.tsx';
import type { PageProps } from './registry.tsx';

const columns: Column<Agent>[] = [
  {
    label: 'Agent',
    kind: 'main',
    cell: (agent) => (
      <>
        <span class="row">
          <strong>{agent.name}</strong>
          {agent.builtIn && <Badge>Built in</Badge>}
        </span>
        <small>{agent.description}</small>
      </>
    ),
  },
  {
    label: 'Servers',
    cell: ({ servers }) =>
      servers.map(({ id, name }) => (
        <a key={id} class="clipped" href={serverPath(id)}>
          {name}
        </a>
      )),
  },
  { label: 'Chats, 30d', kind: 'end', optional: true, cell: (agent) => formatCount(agent.conversations30d) },
];

const spendColumn: Column<Agent> = {
  label: 'This month',
  kind: 'end',
  optional: true,
  cell: ({ budget }) => {
    if (!budget) return absent;
    const spent = formatDollars(budget.spentUsd);
    return budget.limitUsd === undefined ? spent : `${spent} of ${formatDollars(budget.limitUsd)}`;
  },
};

export function AgentsPage({ me }: PageProps): VNode {
  return (
    <>
      <PageHeader
        title="Agents"
        description="Only the operator runs. Running or embedding your own agents is not available yet."
      />
      <div class="card">
        <PagedTable
          label="Agents"
          query={queries.agents}
          pageSize={50}
          columns={me.permissions.viewBilling ? [...columns, spendColumn] : columns}
          empty={<Empty title="No agents yet">Ask the operator to create one.</Empty>}
        />
      </div>
    </>
  );
}
