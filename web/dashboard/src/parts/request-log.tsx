import type { PageContext } from '@mcpstack/sdk';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { liveIntervalMs, type Query } from '../api/cache.ts';
import type { Paging, RequestLog } from '../api/queries.ts';
import { formatDuration, formatTimestamp } from '../format.ts';
import { serverPath, setFilters } from '../router.ts';
import { Segmented } from '../ui/controls.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { Empty } from '../ui/feedback.tsx';
import { Facts } from '../ui/layout.tsx';
import { type Column, PagedTable } from '../ui/table.tsx';
import { Status } from './status.tsx';

const stageLabels: Record<NonNullable<RequestLog['stage']>, string> = {
  request: 'Refused request',
  address: 'Address not allowed',
  dns: 'DNS lookup',
  connect: 'Connection',
  tls: 'TLS handshake',
  timeout: 'Timeout',
  auth: 'Upstream authentication',
  upstream: 'Upstream reply',
};

export const viaLabels: Record<RequestLog['via'], string> = {
  rest: 'Dashboard or REST',
  mcp: 'MCP',
  agent: 'An agent',
};

export function StatusPicker({ page }: { page: PageContext }): VNode {
  return (
    <Segmented<RequestLog['status'] | 'all'>
      label="Status"
      options={{ all: 'All', error: 'Errors', success: 'Successes' }}
      value={page.status ?? 'all'}
      onChange={(status) => setFilters({ status: status === 'all' ? undefined : status })}
    />
  );
}

function Clipped({ text }: { text: string }): VNode {
  return <span class="clipped">{text}</span>;
}

interface RequestLogTableProps {
  query(paging: Paging): Query<{ items: RequestLog[]; nextCursor?: string }>;
  showsServer?: boolean;
}

export function RequestLogTable({ query, showsServer }: RequestLogTableProps): VNode {
  const [opened, setOpened] = useState<RequestLog>();
  const caller: Column<RequestLog> = {
    label: 'Caller',
    optional: true,
    cell: (log) => <Clipped text={log.caller} />,
  };
  // Two lines, as in the tool's column, leave room for all of a request beside the operator.
  const serverAndCaller: Column<RequestLog> = {
    label: 'Server, caller',
    optional: true,
    cell: (log) => (
      <>
        <Clipped text={log.serverName} />
        <small>
          <Clipped text={log.caller} />
        </small>
      </>
    ),
  };
  const columns: Column<RequestLog>[] = [
    {
      label: 'Tool',
      kind: 'main',
      cell: (log) => (
        <>
          <button class="row-opener mono" type="button" aria-haspopup="dialog" onClick={() => setOpened(log)}>
            {log.tool}
          </button>
          <small>{formatTimestamp(log.at)}</small>
        </>
      ),
    },
    showsServer ? serverAndCaller : caller,
    { label: 'Status', cell: (log) => <Status status={log.status} /> },
    { label: 'HTTP', kind: 'end', optional: true, cell: (log) => log.statusCode },
    { label: 'Duration', kind: 'end', optional: true, cell: (log) => formatDuration(log.durationMs) },
  ];
  return (
    <>
      <PagedTable
        label="Requests"
        query={query}
        pageSize={15}
        intervalMs={liveIntervalMs}
        columns={columns}
        empty={<Empty title="No requests match">New calls appear here within seconds.</Empty>}
      />
      {opened && <RequestDetails log={opened} onClose={() => setOpened(undefined)} />}
    </>
  );
}

function RequestDetails({ log, onClose }: { log: RequestLog; onClose(): void }): VNode {
  const facts = {
    Status: <Status status={log.status} />,
    'Failed at': log.stage && stageLabels[log.stage],
    'Upstream status': log.statusCode,
    Time: formatTimestamp(log.at),
    Duration: formatDuration(log.durationMs),
    Server: <a href={serverPath(log.serverId)}>{log.serverName}</a>,
    Revision: log.revision,
    Caller: log.caller,
    Through: viaLabels[log.via],
    'Request id': <code>{log.requestId}</code>,
  };
  return (
    <Dialog title={log.tool} onClose={onClose}>
      {log.error && <pre class="excerpt">{log.error}</pre>}
      <Facts facts={facts} />
    </Dialog>
  );
}
