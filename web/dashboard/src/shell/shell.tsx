import type { Routes } from '@mcpstack/sdk';
import { loadDashboardModule } from '@mcpstack/sdk/dashboard';
import type { VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { reload, revalidate, useQuery } from '../api/cache.ts';
import { ApiError, client } from '../api/client.ts';
import { type Identity, queries } from '../api/queries.ts';
import { EntryLayout } from '../pages/entry/layout.tsx';
import { Page } from '../pages/registry.tsx';
import { currentRoute, interceptLinks } from '../router.ts';
import { useStore } from '../store.ts';
import { ErrorNotice } from '../ui/feedback.tsx';
import { Toasts } from '../ui/toast.tsx';
import { Navigation } from './navigation.tsx';
import { NoMembershipPage } from './no-membership.tsx';
import { Operator } from './operator.tsx';
import { isOperatorOpen } from './operator-panel.ts';
import { TopBar } from './top-bar.tsx';

export async function startDashboard(): Promise<VNode> {
  const routes = await loadDashboardModule();
  interceptLinks(routes);
  client.use({
    // To someone who has just been removed, everything in the organization is "not found".
    onResponse({ response, schemaPath }) {
      if (response.status === 404 && schemaPath !== '/api/v1/me') void reload(queries.me());
    },
  });
  return <Dashboard routes={routes} />;
}

function Dashboard({ routes }: { routes: Routes }): VNode | null {
  const { data: me, error } = useQuery(queries.me());
  if (me) return <Shell routes={routes} me={me} />;
  if (!error) return null;
  if (error instanceof ApiError && error.status === 404) return <NoMembershipPage />;
  return (
    <EntryLayout title="The dashboard could not start">
      <ErrorNotice error={error} retry={revalidate} />
    </EntryLayout>
  );
}

function Shell({ routes, me }: { routes: Routes; me: Identity }): VNode {
  const route = useStore(currentRoute);
  const isOpen = useStore(isOperatorOpen);
  const page = routes.resolve(route);
  const path = location.pathname;
  const main = useRef<HTMLElement>(null);
  const firstPath = useRef<string | undefined>(path);

  // The link that was followed may be gone, which would leave the keyboard at the top of the document.
  useEffect(() => {
    if (path === firstPath.current) return;
    firstPath.current = undefined;
    if (document.activeElement === document.body) main.current?.focus({ preventScroll: true });
  }, [path]);

  return (
    <div class="shell" data-operator={isOpen ? 'open' : 'closed'}>
      <a class="button skip-link" href="#content">
        Skip to content
      </a>
      <Navigation me={me} page={page} />
      <TopBar routes={routes} page={page} />
      <main ref={main} id="content" tabIndex={-1}>
        <Page page={page} me={me} />
      </main>
      <Operator route={route} me={me} isOpen={isOpen} />
      <Toasts />
    </div>
  );
}
