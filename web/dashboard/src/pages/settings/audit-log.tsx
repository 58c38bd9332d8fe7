import type { PageContext } from '@mcpstack/sdk';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { csvExports } from '../../api/exports.ts';
import { type AuditEvent, queries } from '../../api/queries.ts';
import { formatTimestamp } from '../../format.ts';
import { ChangeList } from '../../parts/changes.tsx';
import { ExportButton } from '../../parts/export-button.tsx';
import { viaLabels } from '../../parts/request-log.tsx';
import { HistoryRangePicker } from '../../parts/traffic.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { Empty } from '../../ui/feedback.tsx';
import { Age, Card, Facts } from '../../ui/layout.tsx';
import { type Column, PagedTable } from '../../ui/table.tsx';

export function AuditLog({ page }: { page: PageContext }): VNode {
  const { range } = page;
  const [opened, setOpened] = useState<AuditEvent>();
  const columns: Column<AuditEvent>[] = [
    {
      label: 'Change',
      kind: 'main',
      cell: (event) => (
        <>
          <button class="row-opener" type="button" aria-haspopup="dialog" onClick={() => setOpened(event)}>
            {event.summary}
          </button>
          <small>{event.actor}</small>
        </>
      ),
    },
    { label: 'Through', optional: true, cell: (event) => viaLabels[event.via] },
    { label: 'When', kind: 'end', cell: (event) => <Age at={event.at} /> },
  ];
  const actions = (
    <>
      <HistoryRangePicker page={page} />
      <ExportButton request={() => csvExports.auditEvents({ range })} />
    </>
  );
  return (
    <Card title="Audit log" actions={actions}>
      <PagedTable
        label="Audit log"
        query={(paging) => queries.auditEvents({ ...paging, range })}
        pageSize={15}
        columns={columns}
        empty={<Empty title="Nothing changed in this range" />}
      />
      {opened && <AuditDetails event={opened} onClose={() => setOpened(undefined)} />}
    </Card>
  );
}

function AuditDetails({ event, onClose }: { event: AuditEvent; onClose(): void }): VNode {
  const facts = {
    By: event.actor,
    Time: formatTimestamp(event.at),
    Through: viaLabels[event.via],
    Operation: <code>{event.operation}</code>,
    Target: event.targetName,
    'Target id': <code>{event.targetId}</code>,
    Approval: event.approvalId && <code>{event.approvalId}</code>,
  };
  return (
    <Dialog title={event.summary} onClose={onClose}>
      {event.changes.length > 0 && <ChangeList changes={event.changes} />}
      <Facts facts={facts} />
    </Dialog>
  );
}
