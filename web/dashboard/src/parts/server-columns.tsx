import type { ServerSummary } from '../api/queries.ts';
import { formatCount, formatShare, sentenceCase } from '../format.ts';
import { serverPath } from '../router.ts';
import type { Column } from '../ui/table.tsx';
import { Status } from './status.tsx';

export const serverColumns: Column<ServerSummary>[] = [
  {
    label: 'Server',
    kind: 'main',
    cell: (server) => (
      <>
        <a class="row-opener" href={serverPath(server.id)}>
          {server.name}
        </a>
        <small>{[sentenceCase(server.kind), server.gatewayName].filter(Boolean).join(' · ')}</small>
      </>
    ),
  },
  { label: 'Status', cell: (server) => <Status status={server.status} /> },
  {
    label: 'Tools on',
    kind: 'end',
    optional: true,
    cell: (server) => `${server.enabledToolCount} of ${server.toolCount}`,
  },
  { label: 'Requests, 24h', kind: 'end', optional: true, cell: (server) => formatCount(server.requests24h) },
  {
    label: 'Errors',
    kind: 'end',
    optional: true,
    cell: (server) => formatShare(server.errors24h, server.requests24h),
  },
];
