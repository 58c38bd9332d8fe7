import type { ComponentChildren, RefObject, VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { type Query, useQuery } from '../api/cache.ts';
import type { Paging } from '../api/queries.ts';
import { Button } from './button.tsx';
import { Loaded } from './feedback.tsx';

export interface Column<Row> {
  label: string;
  cell(row: Row): ComponentChildren;
  /** `main` takes the spare width and wraps, `end` aligns numbers, and `action` has no visible heading. */
  kind?: 'main' | 'end' | 'action';
  /** Where the table is too narrow for all its columns, this one moves into the main column. */
  optional?: boolean;
}

interface Identified {
  id?: string | number;
  name?: string;
}

interface TableProps<Row> {
  label: string;
  columns: Column<Row>[];
  rows: Row[];
  empty?: VNode;
}

/** Returns true if the table in the frame is too wide for it with all its columns. */
function useIsCramped(frame: RefObject<HTMLElement | null>): boolean {
  // Once columns have moved, the table no longer shows how wide it was.
  const [neededWidth, setNeededWidth] = useState<number>();
  useLayoutEffect(() => {
    const element = frame.current;
    if (!element) return;
    const measure = (): void => {
      const width = neededWidth ?? element.querySelector('table')?.offsetWidth ?? 0;
      setNeededWidth(width > element.offsetWidth ? width : undefined);
    };
    measure();
    const observer = new ResizeObserver(() => requestAnimationFrame(measure));
    observer.observe(element);
    return () => observer.disconnect();
  });
  return neededWidth !== undefined;
}

function MovedCells<Row>({ columns, row }: { columns: Column<Row>[]; row: Row }): VNode {
  const cells = columns.map(({ label, cell }) => ({ label, content: cell(row) }));
  return (
    <dl class="moved-cells">
      {cells
        .filter(({ content }) => content || content === 0)
        .map(({ label, content }) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>{content}</dd>
          </div>
        ))}
    </dl>
  );
}

export function Table<Row extends Identified>({ label, columns, rows, empty }: TableProps<Row>): VNode {
  const frame = useRef<HTMLDivElement>(null);
  const isCramped = useIsCramped(frame);
  if (rows.length === 0 && empty) return empty;
  const moved = columns.filter((column) => isCramped && column.optional);
  const shown = columns.filter((column) => !moved.includes(column));
  return (
    <div ref={frame} class="table" data-cramped={isCramped}>
      <table aria-label={label}>
        <thead>
          <tr>
            {shown.map((column) => (
              <th key={column.label} scope="col" data-kind={column.kind}>
                <span class={column.kind === 'action' ? 'visually-hidden' : undefined}>{column.label}</span>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={row.id ?? row.name}>
              {shown.map((column) => (
                <td key={column.label} data-kind={column.kind}>
                  {column.cell(row)}
                  {column.kind === 'main' && moved.length > 0 && <MovedCells columns={moved} row={row} />}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

interface PagedTableProps<Row> extends Omit<TableProps<Row>, 'rows'> {
  query(paging: Paging): Query<{ items: Row[]; nextCursor?: string }>;
  pageSize?: number;
  intervalMs?: number;
}

/** Follows a list's cursors, and goes back to the first page when the query changes. */
export function PagedTable<Row extends Identified>({
  query,
  pageSize: limit = 25,
  intervalMs,
  ...table
}: PagedTableProps<Row>): VNode {
  const list = query({ limit }).key;
  const [trail, setTrail] = useState({ list, cursors: [] as string[] });
  if (trail.list !== list) setTrail({ list, cursors: [] });
  const cursors = trail.list === list ? trail.cursors : [];
  const state = useQuery(query({ limit, cursor: cursors.at(-1) }), intervalMs);
  const next = state.data?.nextCursor;

  function goForward(): void {
    // While a page loads, the old page's cursor is still on screen, and must not be added twice.
    if (next && next !== cursors.at(-1)) setTrail({ list, cursors: [...cursors, next] });
  }

  return (
    <>
      <Loaded state={state}>{({ items }) => <Table {...table} rows={items} />}</Loaded>
      <Pager
        label={table.label}
        page={cursors.length}
        hasNext={Boolean(next)}
        onPrevious={() => setTrail({ list, cursors: cursors.slice(0, -1) })}
        onNext={goForward}
      />
    </>
  );
}

export const longTablePage = 15;

/** Pages rows that are all loaded. */
export function LongTable<Row extends Identified>({ rows, ...table }: TableProps<Row>): VNode {
  const [wanted, setPage] = useState(0);
  const last = Math.max(0, Math.ceil(rows.length / longTablePage) - 1);
  const page = Math.min(wanted, last);
  return (
    <>
      <Table {...table} rows={rows.slice(page * longTablePage, (page + 1) * longTablePage)} />
      <Pager
        label={table.label}
        page={page}
        hasNext={page < last}
        onPrevious={() => setPage(page - 1)}
        onNext={() => setPage(page + 1)}
      />
    </>
  );
}

interface PagerProps {
  label: string;
  /** Pages are counted from zero. */
  page: number;
  hasNext: boolean;
  onPrevious(): void;
  onNext(): void;
}

function Pager({ label, page, hasNext, onPrevious, onNext }: PagerProps): VNode | null {
  if (page === 0 && !hasNext) return null;
  return (
    <nav class="pager" aria-label={`Pages of ${label}`}>
      <span class="muted">Page {page + 1}</span>
      <Button disabled={page === 0} onClick={onPrevious}>
        Previous
      </Button>
      <Button disabled={!hasNext} onClick={onNext}>
        Next
      </Button>
    </nav>
  );
}
