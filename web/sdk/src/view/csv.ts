import type { Cell, Column } from '../types.ts';
import { h } from './dom.ts';

/** A spreadsheet would run text that starts like a formula, unless an apostrophe comes first. */
function field(cell: Cell): string {
  if (typeof cell === 'number') return String(cell);
  const text = /^(\s*[=+\-@＝＋－＠]|[\t\r\n])/.test(cell) ? `'${cell}` : cell;
  return `"${text.replaceAll('"', '""')}"`;
}

export function saveCsv(title: string, columns: Column[], rows: Cell[][]): void {
  const headings = columns.map(({ label, format }) => (format === 'duration' ? `${label} (ms)` : label));
  const lines = [headings, ...rows].map((cells) => `${cells.map(field).join(',')}\r\n`);
  // Without a byte order mark, Excel does not read the file as UTF-8.
  const href = URL.createObjectURL(new Blob(['\ufeff', ...lines], { type: 'text/csv' }));
  h('a', { href, download: `${title}.csv` }).click();
  URL.revokeObjectURL(href);
}
