import '@mcpstack/sdk';
import type { ChatOptions } from '@mcpstack/sdk';
import type { HTMLAttributes, VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { revalidate, useQuery } from '../api/cache.ts';
import { organizationHeaders } from '../api/organization.ts';
import { type Identity, queries } from '../api/queries.ts';
import { operatorId } from '../parts/built-in.ts';
import { resourceNames } from '../parts/resource-page.tsx';
import { currentRoute, navigate } from '../router.ts';
import { useStore } from '../store.ts';
import { revealPage } from './operator-panel.ts';

declare module 'preact' {
  namespace JSX {
    interface IntrinsicElements {
      'mcpstack-chat': HTMLAttributes<HTMLElementTagNameMap['mcpstack-chat']> & ChatOptions;
    }
  }
}

interface OperatorProps {
  route: string;
  me: Identity;
  isOpen: boolean;
}

/** The operator's chat stays mounted while hidden and across pages, so that its run and its draft carry on. */
export function Operator({ route, me, isOpen }: OperatorProps): VNode {
  const instance = useQuery(queries.instance()).data;
  const chat = useRef<HTMLElementTagNameMap['mcpstack-chat']>(null);
  const { organizationId, organizationName, role, editorOf, ...permissions } = me.permissions;
  const stats = useQuery(queries.stats()).data;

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
      {instance?.model === 'planner' && me.managesInstallation && !route.startsWith('/models') && (
        <p class="planner-hint">
          The planner answers by rules.{' '}
          <a href="/models" onClick={revealPage}>
            Connect a model
          </a>
        </p>
      )}
      <mcpstack-chat
        ref={chat}
        mode="inline"
        appSessionKey={`${me.id} ${organizationId}`}
        headers={organizationHeaders()}
        appContext={{ route }}
        dashboard={{
          navigate,
          refresh: revalidate,
          organization: { id: organizationId, name: organizationName },
          permissions,
          resourceNames: useStore(resourceNames),
          serverCount: stats?.serverCount,
          defaultModel: instance?.model,
          demoPrompts: instance?.demo?.prompts,
        }}
        heading="Operator"
        agentId={operatorId}
      />
    </aside>
  );
}
