import { useState } from 'react';
import { Assistant } from './assistant.tsx';
import { request, type Session, type Ticket, useBackend } from './backend.ts';
import { Link, navigate, usePath } from './router.tsx';
import { applyFilter, noFilter, TicketList } from './ticket-list.tsx';
import { TicketPage } from './ticket-page.tsx';

/** Shows one account's tickets, and the assistant beside them. */
function Desk({ session }: { session: Session }) {
  const ticketId = usePath().match(/^\/tickets\/([^/]+)$/)?.[1];
  const { data, error, reload } = useBackend<{ items: Ticket[] }>('/tickets');
  const [filter, setFilter] = useState(noFilter);
  const [drafts, setDrafts] = useState<Record<string, string>>({});
  const tickets = data?.items ?? [];
  const ticket = tickets.find(({ id }) => id === ticketId);
  const draft = drafts[ticketId ?? ''] ?? '';
  const setDraft = (id: string, text: string): void => setDrafts((before) => ({ ...before, [id]: text }));

  return (
    <>
      <main>
        {error && <p role="alert">{error}</p>}
        {data && !ticketId && <TicketList tickets={tickets} filter={filter} onFilter={setFilter} />}
        {ticket && (
          <TicketPage
            key={ticket.id}
            ticket={ticket}
            draft={draft}
            onDraft={(text) => setDraft(ticket.id, text)}
            onSaved={reload}
          />
        )}
        {data && ticketId && !ticket && (
          <>
            <h1>No such ticket</h1>
            <p>
              {session.account.tenant} has no ticket {ticketId}. <Link href="/">See all tickets</Link>
            </p>
          </>
        )}
      </main>
      <Assistant
        session={session}
        tickets={tickets}
        visibleTickets={applyFilter(tickets, filter)}
        ticket={ticket}
        draft={draft}
        onDraft={setDraft}
        onFilter={setFilter}
        onTicketsChanged={reload}
      />
    </>
  );
}

export function App() {
  const { data: session, error, reload } = useBackend<Session>('/session');
  if (!session) return error && <p role="alert">{error}</p>;

  async function switchAccount(accountId: string): Promise<void> {
    await request('/session', { accountId });
    navigate('/');
    reload();
  }

  return (
    <>
      <header>
        <Link href="/" className="brand">
          Sample Helpdesk
        </Link>
        <a href={`${session.chat.serviceUrl}/agents/${session.chat.agentId}`}>Its agent in MCP Stack</a>
        <label>
          Signed in as
          <select value={session.account.id} onChange={(event) => switchAccount(event.target.value)}>
            {session.accounts.map(({ id, role, tenant }) => (
              <option key={id} value={id}>
                {role}, {tenant}
              </option>
            ))}
          </select>
        </label>
      </header>
      <Desk key={session.account.id} session={session} />
    </>
  );
}
