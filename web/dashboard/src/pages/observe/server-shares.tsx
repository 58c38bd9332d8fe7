import type { VNode } from 'preact';
import { csvExports } from '../../api/exports.ts';
import type { Analytics } from '../../api/queries.ts';
import { ExportButton } from '../../parts/export-button.tsx';
import { shareColumns } from '../../parts/traffic.tsx';
import { serverPath, withFilters } from '../../router.ts';
import { Card } from '../../ui/layout.tsx';
import { type Column, Table } from '../../ui/table.tsx';

/** Renders nothing while no server has traffic. */
export function ServerShares({ analytics: { byServer, range } }: { analytics: Analytics }): VNode | null {
  const busy = byServer.filter((share) => share.requests > 0);
  if (busy.length === 0) return null;
  const server: Column<(typeof busy)[number]> = {
    label: 'Server',
    kind: 'main',
    cell: ({ id = '', name }) => (
      <a class="row-opener" href={withFilters(serverPath(id, 'activity'), { range })}>
        {name}
      </a>
    ),
  };
  return (
    <Card
      title="By server"
      description="With the built-in servers, which the totals leave out."
      actions={<ExportButton request={() => csvExports.traffic({ range })} />}
    >
      <Table label="By server" columns={[server, ...shareColumns]} rows={busy} />
    </Card>
  );
}
