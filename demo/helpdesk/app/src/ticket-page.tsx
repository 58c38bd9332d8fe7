import { useActionState } from 'react';
import { request, type Ticket } from './backend.ts';
import { Badge } from './badge.tsx';
import { Link } from './router.tsx';

interface Props {
  ticket: Ticket;
  draft: string;
  onDraft(text: string): void;
  onSaved(): void;
}

export function TicketPage({ ticket, draft, onDraft, onSaved }: Props) {
  const [error, save, saving] = useActionState(async () => {
    try {
      await request(`/tickets/${ticket.id}/notes`, { body: draft });
    } catch (failure) {
      return `The note was not saved. ${(failure as Error).message}`;
    }
    onDraft('');
    onSaved();
    return '';
  }, '');

  return (
    <>
      <Link href="/">← All tickets</Link>
      <h1>{ticket.subject}</h1>
      <p className="facts">
        <span className="id">{ticket.id}</span>
        <Badge value={ticket.status} />
        <Badge value={ticket.priority} />
      </p>
      {ticket.description && (
        <blockquote className="card">
          <div className="muted">{ticket.requester}</div>
          {ticket.description}
        </blockquote>
      )}

      <h2>Notes</h2>
      {ticket.notes.length === 0 && <p className="muted">No notes yet.</p>}
      <ol className="notes">
        {ticket.notes.map((note, place) => (
          <li key={place}>{note.body}</li>
        ))}
      </ol>
      <form action={save} className="card">
        <label htmlFor="note">Internal note</label>
        <textarea id="note" rows={4} value={draft} onChange={(event) => onDraft(event.target.value)} />
        {error && <p role="alert">{error}</p>}
        <footer>
          <span className="muted">Only your team sees notes.</span>
          <button type="submit" disabled={saving || !draft.trim()}>
            Save note
          </button>
        </footer>
      </form>
    </>
  );
}
