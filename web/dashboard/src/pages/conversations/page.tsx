import type { VNode } from 'preact';
import { useQuery } from '../../api/cache.ts';
import { queries } from '../../api/queries.ts';
import { setFilters } from '../../router.ts';
import { Picker } from '../../ui/controls.tsx';
import { Notice } from '../../ui/feedback.tsx';
import { PageHeader } from '../../ui/layout.tsx';
import type { PageProps } from '../props.ts';
import { EraseUserButton } from './erasure.tsx';
import { ConversationList } from './list.tsx';

export function ConversationsPage({ page, me }: PageProps): VNode {
  const agents = useQuery(queries.resources()).data?.items.filter(({ type }) => type === 'agent') ?? [];
  return (
    <>
      <PageHeader
        title={page.title}
        description="What people asked your agents. Chats with the operator are private to each user."
        actions={
          me.permissions.manageMembers && <EraseUserButton agents={agents.filter(({ builtIn }) => !builtIn)} />
        }
      />
      {!me.permissions.manageAgents && (
        <Notice tone="neutral">
          You see your own chats with the operator, and those of agents that you can edit.
        </Notice>
      )}
      <ConversationList page={page}>
        <Picker
          label="Agent"
          options={[{ id: '', name: 'All agents' }, ...agents]}
          value={page.agentId ?? ''}
          onChange={(agentId) => setFilters({ agentId })}
        />
      </ConversationList>
    </>
  );
}
