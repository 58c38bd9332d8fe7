import type { PageContext } from '@mcpstack/sdk';
import type { ComponentChildren, VNode } from 'preact';
import { type Conversation, queries } from '../../api/queries.ts';
import { HistoryRangePicker } from '../../parts/traffic.tsx';
import { queryValue, setFilters } from '../../router.ts';
import { Segmented } from '../../ui/controls.tsx';
import { Badge, Empty } from '../../ui/feedback.tsx';
import { Age } from '../../ui/layout.tsx';
import { type Column, PagedTable } from '../../ui/table.tsx';
import { TranscriptSheet } from './transcript.tsx';

function columnsFor(namesAgent: boolean): Column<Conversation>[] {
  return [
    {
      label: 'Conversation',
      kind: 'main',
      cell: ({ id, name, agentId, agentName, user, reviewReason }) => (
        <>
          <button
            class="row-opener"
            type="button"
            aria-haspopup="dialog"
            onClick={() => setFilters({ conversation: `${agentId}.${id}` })}
          >
            {name || 'Untitled'}
          </button>{' '}
          {reviewReason && <Badge tone="warning">Review</Badge>}
          <small>{[namesAgent && agentName, user, reviewReason].filter(Boolean).join(' · ')}</small>
        </>
      ),
    },
    { label: 'Messages', kind: 'end', optional: true, cell: (conversation) => conversation.messageCount },
    { label: 'When', kind: 'end', cell: (conversation) => <Age at={conversation.at} /> },
  ];
}

/** Lists the conversations of the page's agent, or of all agents. `children` are further filters. */
export function ConversationList({ page, children }: { page: PageContext; children?: ComponentChildren }): VNode {
  const needsReview = queryValue('review') === 'needed';
  const filters = { agentId: page.agentId, range: page.range, needsReview };
  const [agentId, conversationId] = queryValue('conversation').split('.');
  return (
    <div class="card">
      <div class="toolbar">
        <Segmented
          label="Review"
          options={{ all: 'All', needed: 'Needs review' }}
          value={needsReview ? 'needed' : 'all'}
          onChange={(choice) => setFilters({ review: choice === 'all' ? undefined : choice })}
        />
        {children}
        <HistoryRangePicker page={page} />
      </div>
      <PagedTable
        label="Conversations"
        query={(paging) => queries.conversations({ ...paging, ...filters })}
        columns={columnsFor(!page.agentId)}
        empty={
          needsReview ? (
            <Empty title="Nothing needs review" />
          ) : (
            <Empty title="No conversations">Chats appear here as soon as they start.</Empty>
          )
        }
      />
      {agentId && conversationId && (
        <TranscriptSheet
          key={conversationId}
          agentId={agentId}
          conversationId={conversationId}
          onClose={() => setFilters({ conversation: undefined })}
        />
      )}
    </div>
  );
}
