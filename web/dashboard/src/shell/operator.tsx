import '@mcpstack/sdk';
import type { ChatOptions, Routes } from '@mcpstack/sdk';
import type { HTMLAttributes, VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { revalidate, useQuery } from '../api/cache.ts';
import { type Identity, queries } from '../api/queries.ts';
import { operatorId } from '../parts/built-in.ts';
import { resourceNames } from '../parts/resource-page.tsx';
import { currentRoute, navigate } from '../router.ts';
import { useStore } from '../store.ts';

declare module 'preact' {
  namespace JSX {
    interface IntrinsicElements {
      'mcpstack-chat': HTMLAttributes<HTMLElementTagNameMap['mcpstack-chat']> & ChatOptions;
    }
  }
}

interface OperatorProps {
  routes: Routes;
  route: string;
  me: Identity;
  isOpen: boolean;
}

const startingPatterns = ['/', '/mcp-servers'];
const firstServerPrompts = ['Create a server', 'Which creation path fits my API?', 'What can you do?'];

/** Undefined leaves the chat to suggest the page's own prompts. */
function suggestionsFor(routes: Routes, route: string, startingPrompts: string[]): string[] | undefined {
  const pattern = routes.resolve(route)?.pattern;
  const entry = routes.table.find((candidate) => candidate.pattern === pattern);
  if (!entry || !startingPatterns.includes(entry.pattern)) return undefined;
  return [...new Set([...startingPrompts, ...entry.prompts])];
}

/** Stays mounted while hidden and across pages, so that its run and its draft carry on. */
export function Operator({ routes, route, me, isOpen }: OperatorProps): VNode {
  const instance = useQuery(queries.instance()).data;
  const chat = useRef<HTMLElementTagNameMap['mcpstack-chat']>(null);
  const { organizationId, organizationName, role, editorOf, ...permissions } = me.permissions;
  const needsFirstServer = useQuery(queries.stats()).data?.serverCount === 0 && permissions.manageServers;
  const startingPrompts = needsFirstServer ? firstServerPrompts : (instance?.demo?.prompts ?? []);

  // A tool call that follows a navigation reads the route before the next render.
  useLayoutEffect(
    () =>
      currentRoute.subscribe(() => {
        if (chat.current) chat.current.appContext = { route: currentRoute.value };
      }),
    [],
  );

  return (
    <aside class="operator" id="operator" aria-label="Operator" hidden={!isOpen}>
      <mcpstack-chat
        ref={chat}
        mode="inline"
        appSessionKey={`${me.id} ${organizationId}`}
        appContext={{ route }}
        dashboard={{
          navigate,
          refresh: revalidate,
          organization: { id: organizationId, name: organizationName },
          permissions,
          resourceNames: useStore(resourceNames),
        }}
        heading="Operator"
        suggestions={suggestionsFor(routes, route, startingPrompts)}
        agentId={operatorId}
      />
    </aside>
  );
}
