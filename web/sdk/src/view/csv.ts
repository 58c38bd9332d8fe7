import { loadRuntime } from '../runtime.ts';
import type { Cell, Column } from '../types.ts';
import { h } from './dom.ts';

export async function saveCsv(title: string, columns: Column[], rows: Cell[][]): Promise<void> {
  const runtime = await loadRuntime();
  const csv = runtime.tableCsv(JSON.stringify({ columns, rows }));
  // Without a byte order mark, Excel does not read the file as UTF-8.
  const href = URL.createObjectURL(new Blob(['\ufeff', csv], { type: 'text/csv' }));
  h('a', { href, download: `${title}.csv` }).click();
  URL.revokeObjectURL(href);
}
