import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { changes } from '../../api/changes.ts';
import type { Server, Tool } from '../../api/queries.ts';
import { plural } from '../../format.ts';
import { PlanButton } from '../../parts/plan.tsx';
import { matchingTools } from '../../parts/tools.tsx';
import { queryValue, setFilters } from '../../router.ts';
import { Search, Segmented } from '../../ui/controls.tsx';
import { Empty } from '../../ui/feedback.tsx';
import { Card } from '../../ui/layout.tsx';
import type { ServerTabProps } from '../props.ts';
import { RefreshButton } from './refresh.tsx';
import { ToolRow } from './tool-row.tsx';

const views = {
  all: () => true,
  reads: (tool: Tool) => tool.readOnly && !tool.unsupported,
  writes: (tool: Tool) => !tool.readOnly && !tool.unsupported,
  unsupported: (tool: Tool) => Boolean(tool.unsupported),
};

export function ToolsTab({ server, page }: ServerTabProps): VNode {
  const search = queryValue('search');
  const [view, setView] = useState<keyof typeof views>('all');
  const shown = matchingTools(server.tools.filter(views[view]), search);
  const offersUnsupported = view === 'unsupported' || server.tools.some(views.unsupported);
  const viewLabels = {
    all: 'All',
    reads: 'Reads',
    writes: 'Writes',
    ...(offersUnsupported && { unsupported: 'Unsupported' }),
  };
  return (
    <Card
      title="Tools"
      description={`${server.enabledToolCount} of ${server.toolCount} enabled. Clients see only those.`}
      actions={
        server.canEdit && (
          <>
            <BulkButton server={server} shown={shown} enabled={true} />
            <BulkButton server={server} shown={shown} enabled={false} />
            <RefreshButton server={server} />
          </>
        )
      }
    >
      <div class="row">
        <Search label="Search tools" value={search} onChange={(text) => setFilters({ search: text })} />
        <Segmented label="Kind of tool" options={viewLabels} value={view} onChange={setView} />
      </div>
      {shown.length === 0 ? (
        <Empty title="No tool matches" />
      ) : (
        <ul class="list tools" aria-label="Tools">
          {shown.map((tool) => (
            <ToolRow
              key={tool.name}
              serverId={server.id}
              tool={tool}
              canEdit={server.canEdit}
              isSelected={tool.name === page.tool}
            />
          ))}
        </ul>
      )}
    </Card>
  );
}

function BulkButton({ server, shown, enabled }: { server: Server; shown: Tool[]; enabled: boolean }): VNode {
  const verb = enabled ? 'Enable' : 'Disable';
  const affected = shown.filter((tool) => !tool.unsupported && tool.enabled !== enabled);
  const names = affected.map((tool) => tool.name);
  return (
    <PlanButton
      disabled={names.length === 0}
      change={changes.switchTools(server.id, names, enabled)}
      question={`${verb} ${plural(names.length, 'tool')}?`}
      confirmLabel={verb}
      confirmVariant={enabled ? 'primary' : 'danger'}
    >
      {verb} shown
    </PlanButton>
  );
}
