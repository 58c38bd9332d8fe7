import { priorities, statuses, type Ticket } from './backend.ts';
import { Badge } from './badge.tsx';
import { Link } from './router.tsx';

export const noFilter = { status: 'all', priority: 'all', search: '' };
export type Filter = typeof noFilter;

export function applyFilter(tickets: Ticket[], { status, priority, search }: Filter): Ticket[] {
  return tickets.filter(
    (ticket) =>
      ['all', ticket.status].includes(status) &&
      ['all', ticket.priority].includes(priority) &&
      ticket.subject.toLowerCase().includes(search.trim().toLowerCase()),
  );
}

interface Props {
  tickets: Ticket[];
  filter: Filter;
  onFilter(filter: Filter): void;
}

export function TicketList({ tickets, filter, onFilter }: Props) {
  const shown = applyFilter(tickets, filter);
  const choice = (label: string, key: keyof Filter, values: readonly string[]) => (
    <label>
      {label}
      <select value={filter[key]} onChange={(event) => onFilter({ ...filter, [key]: event.target.value })}>
        {['all', ...values].map((value) => (
          <option key={value}>{value}</option>
        ))}
      </select>
    </label>
  );

  return (
    <>
      <h1>Tickets</h1>
      <search>
        <input
          type="search"
          aria-label="Search subjects"
          placeholder="Search subjects"
          value={filter.search}
          onChange={(event) => onFilter({ ...filter, search: event.target.value })}
        />
        {choice('Status', 'status', statuses)}
        {choice('Priority', 'priority', priorities)}
      </search>
      <table className="card">
        <thead>
          <tr>
            <th>Ticket</th>
            <th>Subject</th>
            <th>Status</th>
            <th>Priority</th>
          </tr>
        </thead>
        <tbody>
          {shown.map((ticket) => (
            <tr key={ticket.id}>
              <td className="id">{ticket.id}</td>
              <td>
                <Link href={`/tickets/${ticket.id}`}>{ticket.subject}</Link>
                <div className="muted">{ticket.requester}</div>
              </td>
              <td>
                <Badge value={ticket.status} />
              </td>
              <td>
                <Badge value={ticket.priority} />
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      <p className="muted" role="status">
        Showing {shown.length} of {tickets.length}
      </p>
    </>
  );
}
