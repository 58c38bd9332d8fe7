import type { PageContext } from '@mcpstack/sdk';
import type { VNode } from 'preact';
import type { Period } from '../api/queries.ts';
import { formatMonth } from '../format.ts';
import { queryValue, setFilters } from '../router.ts';
import { Picker } from '../ui/controls.tsx';
import { RangePicker } from './traffic.tsx';

const monthsOffered = 24;

/** A month in the address takes the place of the range. A mistyped one is ignored, as other filters are. */
export function periodOf({ range }: PageContext): Period {
  const month = queryValue('month');
  return /^\d{4}-(0[1-9]|1[0-2])$/.test(month) ? { month } : { range };
}

function recentMonths(): string[] {
  const now = new Date();
  return Array.from({ length: monthsOffered }, (_, back) =>
    new Date(Date.UTC(now.getUTCFullYear(), now.getUTCMonth() - back)).toISOString().slice(0, 7),
  );
}

export function PeriodPicker({ page }: { page: PageContext }): VNode {
  const { range, month } = periodOf(page);
  const months = new Set(recentMonths());
  if (month) months.add(month);
  return (
    <>
      <RangePicker page={{ ...page, range }} />
      <Picker
        label="Month"
        options={[{ id: '', name: 'Choose a month' }, ...[...months].map((id) => ({ id, name: formatMonth(id) }))]}
        value={month ?? ''}
        onChange={(chosen) => setFilters({ month: chosen, range: undefined })}
      />
    </>
  );
}
