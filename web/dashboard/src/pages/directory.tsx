import type { VNode } from 'preact';
import { useQuery } from '../api/cache.ts';
import { type DirectoryEntry, queries } from '../api/queries.ts';
import { ResourcePage } from '../parts/resource-page.tsx';
import { ServerForm } from '../parts/server-form.tsx';
import { queryValue, setFilters } from '../router.ts';
import { Search } from '../ui/controls.tsx';
import { Badge, Empty, Loaded } from '../ui/feedback.tsx';
import { InputField } from '../ui/form.tsx';
import { PageHeader } from '../ui/layout.tsx';
import type { PageProps } from './props.ts';

export function DirectoryPage({ page }: PageProps): VNode {
  const search = queryValue('search');
  const state = useQuery(queries.directory({ search: search.trim() || undefined }));
  return (
    <>
      <PageHeader
        title={page.title}
        description="Generate a server from the OpenAPI file that an API's makers publish."
      />
      <Search label="Search the directory" value={search} onChange={(text) => setFilters({ search: text })} />
      <Loaded state={state}>{({ items }) => <Entries entries={items} />}</Loaded>
    </>
  );
}

function Entries({ entries }: { entries: DirectoryEntry[] }): VNode {
  if (entries.length === 0) {
    return (
      <Empty title="No entry matches">
        Any API with an OpenAPI file works. <a href="/mcp-servers/new/generate">Generate a server</a>
      </Empty>
    );
  }
  return (
    <div class="tiles">
      {entries.map(({ id, name, category, description }) => (
        <a key={id} class="choice" data-size="large" href={`/mcp-directory/${id}`}>
          <span class="row">
            <span class="monogram" aria-hidden="true">
              {name.charAt(0)}
            </span>
            <span>
              <strong>{name}</strong>
              <small>{category}</small>
            </span>
          </span>
          <small>{description}</small>
        </a>
      ))}
    </div>
  );
}

export function DirectoryEntryPage({ page, me }: PageProps): VNode {
  return (
    <ResourcePage noun="Entry" listPath="/mcp-directory" state={useQuery(queries.directoryEntry(page.slug ?? ''))}>
      {(entry) => (
        <>
          <PageHeader
            title={entry.name}
            badge={<Badge>{entry.category}</Badge>}
            description="Each of its operations becomes a tool. Reads start enabled, and writes disabled."
          />
          <ServerForm me={me} entry={entry} readSource={async () => ({ openApiUrl: entry.openApiUrl })}>
            <InputField
              label="Spec URL"
              name="specUrl"
              defaultValue={entry.openApiUrl}
              hint="Fetched now, and again at each refresh."
              readOnly
            />
          </ServerForm>
        </>
      )}
    </ResourcePage>
  );
}
