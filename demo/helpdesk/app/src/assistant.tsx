// All of the app's use of MCP Stack in the browser is in this file.
import { McpStackChat, type ReactFrontendTool, type ToolCall } from '@mcpstack/sdk/react';
import { useEffect, useEffectEvent } from 'react';
import { priorities, request, type Session, statuses, type Ticket } from './backend.ts';
import { Link, navigate } from './router.tsx';
import { type Filter, noFilter } from './ticket-list.tsx';

interface Props {
  session: Session;
  tickets: Ticket[];
  visibleTickets: Ticket[];
  /** This is the ticket on screen, if there is one. */
  ticket?: Ticket;
  draft: string;
  onDraft(ticketId: string, text: string): void;
  onFilter(filter: Filter): void;
  onTicketsChanged(): void;
}

const getToken = async () => (await request<{ token: string }>('/chat-token', {})).token;

/** The chat shows this card for a ticket that the agent has changed on the server. */
function ChangedTicket({ call, onChanged }: { call: ToolCall; onChanged(ticket: Ticket): void }) {
  const ticket = call.state === 'done' ? (call.result as Ticket | undefined) : undefined;
  const report = useEffectEvent(() => ticket && onChanged(ticket));
  useEffect(() => {
    if (call.state === 'done') report();
  }, [call.state]);
  if (!ticket) return null;
  return (
    <Link href={`/tickets/${ticket.id}`} className="chat-ticket">
      <span className="id">{ticket.id}</span> {ticket.subject}
    </Link>
  );
}

export function Assistant({
  session,
  tickets,
  visibleTickets,
  ticket,
  draft,
  onDraft,
  onFilter,
  onTicketsChanged,
}: Props) {
  const { account, chat } = session;

  function openTicket(ticketId: string): void {
    if (!tickets.some(({ id }) => id === ticketId)) throw new Error(`There is no ticket ${ticketId}.`);
    navigate(`/tickets/${ticketId}`);
  }

  const frontendTools: Record<string, ReactFrontendTool> = {
    draft_internal_note: {
      description: "Draft an internal note in a ticket's editor, without saving it.",
      parameters: {
        ticketId: { type: 'string', required: true, description: 'Such as T-100.' },
        body: { type: 'string', required: true },
      },
      execute({ ticketId, body }) {
        openTicket(ticketId);
        onDraft(ticketId, body);
        return { status: 'drafted' };
      },
    },
    filter_tickets: {
      description: 'Filter the ticket list on screen.',
      parameters: {
        status: { type: 'string', enum: ['all', ...statuses] },
        priority: { type: 'string', enum: ['all', ...priorities] },
        search: { type: 'string', description: 'Words in the subject.' },
      },
      execute(filter) {
        onFilter({ ...noFilter, ...filter });
        navigate('/');
      },
    },
    open_ticket: {
      description: "Go to a ticket's page.",
      parameters: { ticketId: { type: 'string', required: true, description: 'Such as T-100.' } },
      execute: ({ ticketId }) => openTicket(ticketId),
    },
  };

  function afterChange(changed: Ticket): void {
    if (changed.id === ticket?.id && changed.notes.at(-1)?.body === draft) onDraft(changed.id, '');
    onTicketsChanged();
  }
  const showChange = (call: ToolCall) => <ChangedTicket call={call} onChanged={afterChange} />;

  return (
    <McpStackChat
      serviceUrl={chat.serviceUrl}
      agentId={chat.agentId}
      apiKey={chat.embedKey}
      appSessionKey={account.id}
      auth={{ mode: 'app-token', getToken }}
      userIdentity={{ subject: account.id, displayName: account.role, organizationId: account.tenantId }}
      appContext={
        ticket
          ? { page: 'ticket-detail', ticketId: ticket.id, noteDraft: draft }
          : { page: 'ticket-list', visibleTicketIds: visibleTickets.map(({ id }) => id) }
      }
      frontendTools={frontendTools}
      toolRenderers={{ addTicketNote: showChange, updateTicket: showChange, createTicket: showChange }}
      suggestions={
        ticket
          ? [
              'Draft a note saying we are looking into it',
              'Save a note saying the customer was called',
              'Mark this ticket as solved',
            ]
          : ['Show only open tickets', 'Which tickets are pending?', `Look up ${tickets[0]?.id ?? 'a ticket'}`]
      }
    />
  );
}
