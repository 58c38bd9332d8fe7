import type { VNode } from 'preact';
import { queries } from '../api/queries.ts';
import { serverColumns } from '../parts/server-columns.tsx';
import { queryValue, setFilters } from '../router.ts';
import { LinkButton } from '../ui/button.tsx';
import { Search } from '../ui/controls.tsx';
import { Empty } from '../ui/feedback.tsx';
import { PageHeader } from '../ui/layout.tsx';
import { PagedTable } from '../ui/table.tsx';
import type { PageProps } from './props.ts';

export function ServersPage({ me }: PageProps): VNode {
  const search = queryValue('search');
  return (
    <>
      <PageHeader
        title="MCP servers"
        description="Each has a hosted URL that MCP clients and agents can call."
        actions={
          me.permissions.manageServers && (
            <LinkButton href="/mcp-servers/new" variant="primary" icon="plus">
              New server
            </LinkButton>
          )
        }
      />
      <div class="card">
        <Search label="Search servers" value={search} onChange={(text) => setFilters({ search: text })} />
        <PagedTable
          label="MCP servers"
          query={(paging) => queries.servers({ ...paging, search: search.trim() || undefined })}
          pageSize={50}
          columns={serverColumns}
          empty={<Empty title="No server matches">Try another part of its name.</Empty>}
        />
      </div>
    </>
  );
}
