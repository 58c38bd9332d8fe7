import type { PageContext } from '@mcpstack/sdk';
import type { VNode } from 'preact';
import { formatMonth } from '../format.ts';
import { setFilters } from '../router.ts';
import { Picker } from '../ui/controls.tsx';
import { RangePicker } from './traffic.tsx';

const monthsOffered = 24;

function recentMonths(): string[] {
  const now = new Date();
  return Array.from({ length: monthsOffered }, (_, back) =>
    new Date(Date.UTC(now.getUTCFullYear(), now.getUTCMonth() - back)).toISOString().slice(0, 7),
  );
}

export function PeriodPicker({ page }: { page: PageContext }): VNode {
  const { month } = page;
  const months = new Set(recentMonths());
  if (month) months.add(month);
  return (
    <>
      <RangePicker page={page} />
      <Picker
        label="Month"
        options={[{ id: '', name: 'Choose a month' }, ...[...months].map((id) => ({ id, name: formatMonth(id) }))]}
        value={month ?? ''}
        onChange={(chosen) => setFilters({ month: chosen, range: undefined })}
      />
    </>
  );
}
